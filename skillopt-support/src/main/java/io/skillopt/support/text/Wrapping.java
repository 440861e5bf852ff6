package io.skillopt.support.text;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Sees through the words that only lead up to a command: keywords, variables and wrappers. */
final class Wrapping {
  private static final Pattern ASSIGNMENT = Pattern.compile("(?s)[A-Za-z_]\\w*\\+?=.*");
  private static final Set<String> KEYWORDS =
      Set.of(
          "!", "{", "}", "if", "then", "elif", "else", "fi", "while", "until", "do", "done",
          "esac");
  private static final Set<String> NO_COMMANDS =
      Set.of("for", "case", "select", "function", "export", "local", "declare", "readonly");
  private static final Set<String> SHELLS = Set.of("sh", "bash", "zsh", "dash", "ksh");

  private Wrapping() {}

  /** Returns the words from the real program on, or none if no program is run. */
  static List<String> unwrapped(List<String> words) {
    int at = 0;
    while (at < words.size()) {
      String program = Shell.program(words.subList(at, at + 1));
      Runner runner = Runner.of(program);
      boolean looksUp =
          program.equals("command") && at + 1 < words.size() && words.get(at + 1).matches("-[vV]");
      if (KEYWORDS.contains(words.get(at)) || ASSIGNMENT.matcher(words.get(at)).matches()) {
        at++;
      } else if (runner.isWrapper() && !looksUp) {
        at += runner.commandStart(words.subList(at, words.size()));
      } else {
        return NO_COMMANDS.contains(words.get(at))
            ? List.of()
            : List.copyOf(words.subList(at, words.size()));
      }
    }
    return List.of();
  }

  static boolean isKeyword(CharSequence word) {
    return KEYWORDS.stream().anyMatch(keyword -> keyword.contentEquals(word));
  }

  /** Returns the shell text among a command's arguments, if it runs any. */
  static Optional<String> script(List<String> words) {
    if (words.get(0).equals("eval")) {
      return Optional.of(String.join(" ", words.subList(1, words.size())));
    }
    int at = afterShellFlags(words);
    return at > 0
            && at < words.size()
            && words.subList(1, at).stream().anyMatch(flag -> flag.matches("-[a-z]*c[a-z]*"))
        ? Optional.of(words.get(at))
        : Optional.empty();
  }

  /** Returns whether a command is a shell that runs its input. */
  static boolean runsItsInput(List<String> words) {
    int at = afterShellFlags(words);
    return at >= words.size() || (at > 0 && words.subList(1, at).contains("-s"));
  }

  /** Returns 0 for a program that is no shell. */
  private static int afterShellFlags(List<String> words) {
    return SHELLS.contains(Shell.program(words)) ? afterFlags(words, 1, Set.of("-o", "-O")) : 0;
  }

  /**
   * The last letter of joined flags, as in {@code -euo pipefail}, is the one that takes a value.
   */
  static int afterFlags(List<String> words, int from, Set<String> valued) {
    int at = from;
    while (at < words.size() && words.get(at).startsWith("-")) {
      String flag = words.get(at++);
      boolean joined = flag.matches("-[a-zA-Z]{2,4}") && !valued.contains(flag.substring(0, 2));
      at += valued.contains(joined ? "-" + flag.charAt(flag.length() - 1) : flag) ? 1 : 0;
    }
    return at;
  }
}
