package io.skillopt.internal.harvest;

import io.skillopt.support.text.Shell;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An error which says that the call itself was wrong. The list is closed, so a red test or an
 * outage is none.
 *
 * @param text all of the line that makes it
 * @param words the error's own words, without the path that it may name
 * @param name the command, flag, target or path that it names, or empty text
 */
public record Complaint(Kind kind, String text, String words, String name) {
  private static final String NAME =
      "['\"`‘]?(?<name>[\\w@+~./:-][\\w@+~./:=-]{0,150}(?<![.:]))['\"`’]?";

  /** What was wrong. The first that matches counts. */
  public enum Kind {
    SHELL(
        "^(?:\\(eval\\)|zsh|(?:/\\S*/)?(?:ba|da)?sh):.{0,40}?(?<words>no matches found|bad substitution|event not found|parse error|read-only variable|syntax error near unexpected token|bad pattern|unmatched ['\"`])"),
    SKILL("(?<words>Unknown skill): " + NAME, "(?<words>skill " + NAME + " is unknown)"),
    SUBCOMMAND(
        "(?<words>(?:unrecognized|unknown|no such|invalid) (?:sub)?command:? " + NAME + ")",
        "(?<words>" + NAME + " is not an? \\w+ command)",
        "(?<words>invalid choice: " + NAME + ")"),
    PROGRAM(
        "(?<words>command not found): " + NAME,
        NAME + ": (?<words>command not found)",
        "sh: \\d+: " + NAME + ": (?<words>not found)$"),
    TARGET(
        "(?<words>No rule to make target " + NAME + ")(?!.*, needed)",
        "(?<words>(?:Missing script:|Script not found|does not contain recipe|no (?:task|\\w+ target) named|Cannot locate tasks that match) "
            + NAME
            + ")",
        "(?<words>(?:package ID specification|None of the selected packages has an?) "
            + NAME
            + " (?:did not match|script))",
        "(?<words>(?:task|command) " + NAME + " (?:not )?found)"),
    FLAG(
        "(?<words>(?:illegal|invalid|unknown|unrecognized|no such) (?:shorthand |command-line )?(?:option|flag|switch|arguments):? (?:-- )?"
            + NAME
            + ")",
        "(?<words>(?:unexpected argument|flag provided but not defined:) (?=['\"`]?-)"
            + NAME
            + ")"),
    ARGUMENTS(
        "(?<words>accepts (?:at most )?\\d+ arg\\(s\\)|too many arguments$|required arguments were not provided|the following arguments are required|missing operand)"),
    MODULE("(?<words>(?:No module named|^Error: Cannot find module) (?!['\"]?[./])" + NAME + ")"),
    ROUTE("(?<words>\\(HTTP 404\\)|HTTP 404: Not Found|returned error: 404)"),
    FILE(
        "(?<words>no such file or directory): " + NAME,
        NAME + ": (?:\\[Errno 2] )?(?<words>No such file or directory)",
        "^(?:Error: )?(?<words>(?:File|Path|Directory) (?:does not exist|not found))",
        "^Error: The path .{0,200} (?<words>does not exist)",
        "^Error: cannot \\w+ .{0,200}: (?<words>not found)");

    @SuppressWarnings("ImmutableEnumChecker") // The list cannot be changed.
    private final List<Pattern> patterns;

    Kind(String... patterns) {
      this.patterns =
          Stream.of(patterns)
              .map(
                  each ->
                      Pattern.compile(
                          each, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CHARACTER_CLASS))
              .toList();
    }
  }

  /** Programs that show a file, which may hold another's error. */
  private static final Set<String> VIEWERS = Set.of("cat", "head", "tail", "grep", "rg", "sed");

  /** One of these is in each complaint, and in few other outputs. */
  private static final List<String> SIGNS =
      List.of(
          "no ",
          "not ",
          "none ",
          "unknown",
          "unrecognized",
          "invalid",
          "illegal",
          "unexpected",
          "missing",
          "argument",
          "arg(s)",
          "404",
          "cannot",
          "sh:",
          "(eval)");

  /** Returns the complaint that a line makes. */
  public static Optional<Complaint> in(String line) {
    String lower = line.toLowerCase(Locale.ROOT);
    if (SIGNS.stream().noneMatch(lower::contains)) {
      return Optional.empty();
    }
    for (Kind kind : Kind.values()) {
      for (Pattern pattern : kind.patterns) {
        Matcher match = pattern.matcher(line);
        if (match.find()) {
          return Optional.of(
              new Complaint(
                  kind,
                  match.group(),
                  match.group("words"),
                  pattern.pattern().contains("<name>") ? match.group("name") : ""));
        }
      }
    }
    return Optional.empty();
  }

  /** Returns which of a call's commands is meant, if it is about any of them. */
  public Optional<List<String>> culprit(List<List<String>> commands) {
    return commands.stream()
        .filter(words -> !Set.of("cd", "echo").contains(words.get(0)) || kind == Kind.FILE)
        .filter(this::isAbout)
        .findFirst();
  }

  /** Returns where among a command's words the named thing stands, or -1. */
  public int position(List<String> words) {
    String bare = name.replaceFirst("^-+", "");
    for (int i = kind == Kind.PROGRAM || kind == Kind.FILE ? 0 : 1; i < words.size(); i++) {
      String word = words.get(i);
      boolean named =
          switch (kind) {
            case FLAG ->
                word.startsWith("-")
                    && (word.replaceAll("^-+|=.*", "").equals(bare)
                        || (bare.length() == 1 && word.matches("-\\w+") && word.contains(bare)));
            case ROUTE -> word.contains("/");
            default -> word.equals(name);
          };
      if (named) {
        return i;
      }
    }
    return -1;
  }

  private boolean isAbout(List<String> words) {
    return kind == Kind.SHELL
        || ((kind == Kind.ARGUMENTS || kind == Kind.MODULE)
            && !VIEWERS.contains(Shell.program(words)))
        || position(words) >= 0;
  }
}
