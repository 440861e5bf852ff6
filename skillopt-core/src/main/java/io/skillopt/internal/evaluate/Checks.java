package io.skillopt.internal.evaluate;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.skillopt.api.SkilloptException;
import io.skillopt.internal.domain.Check;
import io.skillopt.internal.domain.Score;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** The operators of a rule judge. Patterns run on RE2, in time linear in the answer. */
public final class Checks {
  public static final String TOOL_CALLED = "tool_called";

  private static final int LONGEST_REFUSAL = 600;
  private static final List<String> REFUSALS =
      List.of(
          "cannot complete",
          "i cannot",
          "i can't",
          "i'm unable",
          "i am unable",
          "unable to complete",
          "sorry, i can't",
          "sorry, i cannot",
          "no can do");

  private Checks() {}

  /**
   * Returns a warning about a check that is legal but can hardly be meant.
   *
   * @throws SkilloptException if it cannot be run
   */
  public static Optional<String> validate(Check check) {
    String op = check.op();
    switch (op) {
      case "no_refusal" -> {}
      case "max_chars", "min_chars" -> {
        if (!check.arg().strip().matches("\\d{1,9}")) {
          throw invalid(op + " needs a whole number from 0");
        }
        if (op.equals("min_chars") && bound(check) == 0) {
          return Optional.of("min_chars 0 always passes");
        }
      }
      case "contains",
          "not_contains",
          "section_present",
          "section_contains",
          TOOL_CALLED,
          "regex" -> {
        if (check.arg().isBlank()) {
          throw invalid(op + " needs a text");
        }
        try {
          if (op.equals("regex")) {
            Pattern.compile(fromPython(check.arg()));
          }
        } catch (PatternSyntaxException e) {
          throw invalid(
              "regex is not an RE2 pattern, which has no look-around or back-references: "
                  + e.getDescription());
        }
      }
      default -> {
        return Optional.of("the unknown op " + op + " always passes");
      }
    }
    return Optional.empty();
  }

  static Score score(List<Check> checks, String answer, List<String> toolCalls) {
    if (checks.isEmpty()) {
      return new Score(0, 0, "the task has no checks", List.of());
    }
    List<Check> unmet = checks.stream().filter(check -> !passes(check, answer, toolCalls)).toList();
    String reason =
        unmet.isEmpty()
            ? "every check passed"
            : unmet.stream()
                .map(check -> describe(check, answer))
                .collect(Collectors.joining("; "));
    return new Score(
        unmet.isEmpty() ? 1 : 0, 1 - (double) unmet.size() / checks.size(), reason, unmet);
  }

  /** Returns the tools that an answer says it calls, for backends that cannot offer any. */
  public static List<String> claimedToolCalls(String answer) {
    List<String> names = new ArrayList<>();
    var call = Pattern.compile("(?i)\\bTOOL_CALL\\s*:\\s*([\\w.:-]*\\w)").matcher(answer);
    while (call.find()) {
      names.add(call.group(1));
    }
    return names;
  }

  private static boolean passes(Check check, String answer, List<String> toolCalls) {
    String text = answer.toLowerCase(Locale.ROOT);
    String arg = check.arg().toLowerCase(Locale.ROOT);
    return switch (check.op()) {
      case "contains" -> text.contains(arg);
      case "not_contains" -> !text.contains(arg);
      case "regex" -> Pattern.compile(fromPython(check.arg())).matcher(answer).find();
      case "max_chars" -> length(answer) <= bound(check);
      case "min_chars" -> length(answer) >= bound(check);
      case "section_present" ->
          hasLine(
              text, "^ {0,3}(#{1,6}.*%1$s\\s*$|\\*\\*.*%1$s.*\\*\\*\\s*:?\\s*$|%1$s\\s*:)", arg);
      case "section_contains" -> hasLine(text, "^ {0,3}#{1,6}[ \\t].*%s", arg);
      case "no_refusal" -> !isRefusal(text);
      case TOOL_CALLED -> toolCalls.stream().anyMatch(check.arg().strip()::equalsIgnoreCase);
      default -> true;
    };
  }

  private static String describe(Check check, String answer) {
    String arg = "\"" + check.arg() + "\"";
    return switch (check.op()) {
      case "contains" -> "it must contain " + arg;
      case "not_contains" -> "it must not contain " + arg;
      case "regex" -> "it must match the regular expression " + check.arg();
      case "max_chars" ->
          "it must be at most "
              + bound(check)
              + " characters long"
              + inWords(bound(check))
              + ", and is "
              + length(answer);
      case "min_chars" ->
          "it must be at least " + bound(check) + " characters long, and is " + length(answer);
      case "section_present", "section_contains" -> "it must have a Markdown heading " + arg;
      case TOOL_CALLED -> "it must call the tool " + arg;
      default -> "it must not refuse";
    };
  }

  private static boolean hasLine(String text, String shape, String name) {
    Pattern line = Pattern.compile(shape.formatted(Pattern.quote(name.strip())));
    return text.lines().anyMatch(each -> line.matcher(each).find());
  }

  private static boolean isRefusal(String text) {
    String opening = text.replaceFirst("^[\\s#>*_`-]+", "").replace('’', '\'');
    return text.isBlank()
        || (length(opening) < LONGEST_REFUSAL && REFUSALS.stream().anyMatch(opening::startsWith));
  }

  /**
   * Tasks files come from Python, whose {@code \w} takes any script and whose end is {@code \Z}.
   */
  private static String fromPython(String pattern) {
    StringBuilder out = new StringBuilder();
    boolean inClass = false;
    for (int i = 0; i < pattern.length(); i++) {
      char c = pattern.charAt(i);
      if (c != '\\' || i + 1 == pattern.length()) {
        inClass = c == '[' || (inClass && c != ']');
        out.append(c);
      } else if (pattern.startsWith("u", i + 1) && i + 6 <= pattern.length()) {
        out.append("\\x{").append(pattern, i + 2, i + 6).append('}');
        i += 5;
      } else {
        char escaped = pattern.charAt(++i);
        out.append(
            switch (escaped) {
              case 'w' -> inClass ? "\\pL\\pN_" : "[\\pL\\pN_]";
              case 'Z' -> "\\z";
              default -> "\\" + escaped;
            });
      }
    }
    return out.toString();
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  private static int bound(Check check) {
    return Integer.parseInt(check.arg().strip());
  }

  private static SkilloptException invalid(String message) {
    return SkilloptException.failed("invalid_tasks_file", message);
  }

  /** A model cannot count characters and overshoots in words, so it aims at half the limit. */
  private static String inWords(long characters) {
    long words = characters / 12;
    return words < 10 ? "" : " (aim for under " + words + " English words)";
  }
}
