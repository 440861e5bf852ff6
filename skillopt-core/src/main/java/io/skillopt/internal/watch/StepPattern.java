package io.skillopt.internal.watch;

import io.skillopt.support.text.Shell;
import java.util.List;

/**
 * A pattern of a check. {@code edit:PATH} matches an edit. Any other is a command: its program and
 * sub-commands in order, and its flags anywhere. {@code *} stands for any text. One that starts
 * with a flag fits any program.
 */
final class StepPattern {
  static final String EDIT = "edit:";

  private StepPattern() {}

  /** Returns whether any pattern matches the words of a command, or an edit as one word. */
  static boolean any(List<String> patterns, List<String> words) {
    return patterns.stream().anyMatch(pattern -> matches(pattern, words));
  }

  /**
   * Returns whether a path is among some globs, where {@code !} leaves out. One with no slash fits
   * in any folder, and none fits all.
   */
  static boolean covers(List<String> globs, String path) {
    List<String> wanted = globs.stream().filter(glob -> !glob.startsWith("!")).toList();
    return (wanted.isEmpty() || wanted.stream().anyMatch(glob -> isPath(glob, path)))
        && globs.stream()
            .noneMatch(glob -> glob.startsWith("!") && isPath(glob.substring(1), path));
  }

  private static boolean isPath(String glob, String path) {
    String pattern = glob.replace("**/", "*").replaceFirst("^\\./", "").replaceFirst("/$", "/*");
    return fits(pattern, glob.contains("/") ? path : path.substring(path.lastIndexOf('/') + 1));
  }

  private static boolean matches(String pattern, List<String> words) {
    if (pattern.startsWith(EDIT) || words.get(0).startsWith(EDIT)) {
      return pattern.startsWith(EDIT)
          && words.get(0).startsWith(EDIT)
          && isPath(pattern.substring(EDIT.length()), words.get(0).substring(EDIT.length()));
    }
    List<String> wanted = List.of(pattern.split(" +", -1));
    boolean anyProgram = pattern.startsWith("-");
    if (!anyProgram && !Shell.program(wanted).equals(Shell.program(words))) {
      return false;
    }
    int at = 1;
    for (String word : wanted.subList(anyProgram ? 0 : 1, wanted.size())) {
      if (word.startsWith("-")) {
        if (words.stream().skip(1).noneMatch(given -> isFlag(word, given))) {
          return false;
        }
        continue;
      }
      // Before the first sub-command only flags and their values may stand: `git log commit` is no
      // commit.
      boolean first = at == 1;
      while (at < words.size() && !fits(word, words.get(at))) {
        if (first
            && !words.get(at).startsWith("-")
            && !words.get(at - 1).matches("-[^=]*")
            && word.matches("[a-z-]+")) {
          return false;
        }
        at++;
      }
      if (at++ == words.size()) {
        return false;
      }
    }
    return true;
  }

  private static boolean isFlag(String wanted, String given) {
    return fits(wanted, given)
        || given.startsWith(wanted + "=")
        || (wanted.length() == 2
            && given.matches("-[a-zA-Z]{2,4}")
            && given.indexOf(wanted.charAt(1)) > 0);
  }

  private static boolean fits(String glob, String text) {
    String[] pieces = glob.split("\\*+", -1);
    if (pieces.length == 1) {
      return glob.equals(text);
    }
    int at = text.startsWith(pieces[0]) ? pieces[0].length() : -1;
    for (int i = 1; i < pieces.length - 1 && at >= 0; i++) {
      int found = text.indexOf(pieces[i], at);
      at = found < 0 ? -1 : found + pieces[i].length();
    }
    return at >= 0 && text.substring(at).endsWith(pieces[pieces.length - 1]);
  }
}
