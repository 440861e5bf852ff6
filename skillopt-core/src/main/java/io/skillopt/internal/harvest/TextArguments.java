package io.skillopt.internal.harvest;

import io.skillopt.support.text.Shell;
import io.skillopt.support.text.Terms;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Hides the arguments of a command that are text: messages, bodies, scripts and prose. */
final class TextArguments {
  static final int LONGEST_WORD = 160;

  /** Programs whose arguments are all text, or what stands in a file. */
  private static final Set<String> WRITERS =
      Set.of("echo", "printf", "sed", "gsed", "sd", "awk", "gawk", "perl", "mail", "say");

  private static final String TEXTS =
      "(?:message|body|title|notes|description|text|data(?:-\\w+)?|json|eval)";
  private static final Pattern TEXT_FLAG = Pattern.compile("--" + TEXTS);
  private static final Pattern TEXT_FIELD = Pattern.compile("(?:--)?" + TEXTS + "=");
  private static final Pattern MESSAGE_FLAG = Pattern.compile("-[a-zA-Z]*?m");

  /** The short flags that take text, by program. */
  private static final Map<String, Pattern> SHORT_TEXT_FLAGS =
      Map.of(
          "git",
          MESSAGE_FLAG,
          "hg",
          MESSAGE_FLAG,
          "jj",
          MESSAGE_FLAG,
          "svn",
          MESSAGE_FLAG,
          "gh",
          Pattern.compile("-[bmnt]"),
          "glab",
          Pattern.compile("-[dmt]"),
          "curl",
          Pattern.compile("-[dF]"));

  private static final Pattern SHORT_FLAG = Pattern.compile("-[a-zA-Z]{1,3}");
  private static final Pattern FLAG = Pattern.compile("--?[a-zA-Z][a-z-]*");

  private TextArguments() {}

  /** Returns the words with each text hidden, and each path as {@code shown} gives it. */
  static List<String> hide(List<String> words, UnaryOperator<String> shown) {
    int writer = -1;
    Set<Pattern> flags = new LinkedHashSet<>();
    List<String> kept = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      String word = shown.apply(words.get(i));
      String before = i == 0 ? "" : words.get(i - 1);
      Matcher field = TEXT_FIELD.matcher(word);
      Optional<Matcher> joined =
          flags.stream().map(flag -> flag.matcher(word)).filter(Matcher::lookingAt).findFirst();
      if (field.lookingAt()) {
        kept.add(field.group() + Shell.HIDDEN);
      } else if (joined.isPresent() && joined.get().end() < word.length()) {
        kept.add(joined.get().group() + Shell.HIDDEN);
      } else if (isProse(word)
          || (writer >= 0 && !(writer == 0 ? SHORT_FLAG : FLAG).matcher(word).matches())
          || ((TEXT_FLAG.matcher(before).matches()
                  || flags.stream().anyMatch(flag -> flag.matcher(before).matches()))
              && !FLAG.matcher(word).matches())) {
        kept.add(Shell.HIDDEN);
      } else {
        kept.add(word);
      }
      // The program may come after another that runs it.
      String program = Shell.program(List.of(word));
      writer = writer < 0 && WRITERS.contains(program) ? i : writer;
      Optional.ofNullable(SHORT_TEXT_FLAGS.get(program)).ifPresent(flags::add);
    }
    return kept;
  }

  private static boolean isProse(String word) {
    boolean prose = word.length() > LONGEST_WORD;
    for (int i = 0; i < word.length() && !prose; i++) {
      char c = word.charAt(i);
      prose =
          Character.isWhitespace(c)
              || c == '{'
              || c == '('
              || (Terms.isUnspaced(c) && !word.contains("/"));
    }
    return prose;
  }
}
