package io.skillopt.internal.watch;

import io.skillopt.internal.harvest.StepPaths;
import io.skillopt.support.text.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A pattern of a check. {@code edit:PATH} matches an edit. Any other is a command: its program and
 * sub-commands in order, and its flags anywhere. {@code *} stands for any text. One that starts
 * with a flag fits any program.
 */
final class StepPattern {
  static final String EDIT = "edit:";

  /** Programs whose arguments are so many tasks, of which any may come first. */
  private static final Set<String> TASK_RUNNERS =
      Set.of(
          "make", "gmake", "just", "task", "rake", "ninja", "ant", "sbt", "gradle", "gradlew",
          "mvn", "mvnw");

  private static final Set<String> SCRIPT_RUNNERS = Set.of("npm", "pnpm", "yarn");

  private StepPattern() {}

  /** Returns whether any pattern matches the words of a command, or an edit as one word. */
  static boolean any(List<String> patterns, List<String> words) {
    return patterns.stream().anyMatch(pattern -> matches(pattern, words));
  }

  /**
   * Like {@link #any}, for what a check requires: there a script counts with or without {@code
   * run}. What it forbids must match as written, since {@code pnpm setup} is not {@code pnpm run
   * setup}.
   */
  static boolean fulfils(List<String> patterns, List<String> words) {
    return any(patterns, words)
        || (SCRIPT_RUNNERS.contains(Shell.program(words))
            && any(
                patterns.stream()
                    .map(pattern -> pattern.replaceFirst(" run (?=\\w)", " "))
                    .toList(),
                words.stream().filter(word -> !word.equals("run")).toList()));
  }

  /**
   * Returns whether a path is among some globs, where {@code !} leaves out. One with no slash fits
   * in any folder, and none fits all of the project.
   */
  static boolean covers(List<String> globs, String path) {
    List<String> wanted = globs.stream().filter(glob -> !glob.startsWith("!")).toList();
    return (wanted.isEmpty()
            ? !StepPaths.isOutside(path)
            : wanted.stream().anyMatch(glob -> isPath(glob, path)))
        && globs.stream()
            .noneMatch(glob -> glob.startsWith("!") && isPath(glob.substring(1), path));
  }

  private static boolean isPath(String glob, String path) {
    String pattern = glob.replace("**/", "*").replaceFirst("^\\./", "").replaceFirst("/$", "/*");
    return StepPaths.isOutside(glob) == StepPaths.isOutside(path)
        && fits(pattern, glob.contains("/") ? path : path.substring(path.lastIndexOf('/') + 1));
  }

  private static boolean matches(String pattern, List<String> words) {
    if (pattern.startsWith(EDIT) || words.get(0).startsWith(EDIT)) {
      return pattern.startsWith(EDIT)
          && words.get(0).startsWith(EDIT)
          && isPath(pattern.substring(EDIT.length()), words.get(0).substring(EDIT.length()));
    }
    List<String> wanted = List.of(pattern.split(" +", -1));
    return matches(wanted, words) || matches(usual(wanted), usual(words));
  }

  private static boolean matches(List<String> wanted, List<String> words) {
    boolean anyProgram = wanted.get(0).startsWith("-");
    if (!anyProgram && !Shell.program(wanted).equals(Shell.program(words))) {
      return false;
    }
    int at = 1;
    for (String word : wanted.subList(anyProgram ? 0 : 1, wanted.size())) {
      if (word.startsWith("-")) {
        if (!hasFlag(Flags.of(words), word)) {
          return false;
        }
        continue;
      }
      at = find(word, words, at) + 1;
      if (at == 0) {
        return false;
      }
    }
    return true;
  }

  /** Returns the usual one of the spellings that a package manager takes for a command. */
  private static List<String> usual(List<String> words) {
    List<String> usual = new ArrayList<>(words);
    String program = Shell.program(words);
    if (words.size() > 1 && program.equals("cargo") && words.get(1).startsWith("+")) {
      usual.remove(1);
    } else if (words.size() > 1 && SCRIPT_RUNNERS.contains(program)) {
      usual.set(1, words.get(1).equals("i") ? "install" : words.get(1));
    }
    return usual;
  }

  /**
   * Returns where a word stands from some place on, or -1. Before the first sub-command only flags
   * and their values may stand: {@code git log commit} is no commit.
   */
  private static int find(String word, List<String> words, int from) {
    String program = Shell.program(words);
    boolean first = from == 1 && word.matches("[a-z-]+") && !TASK_RUNNERS.contains(program);
    boolean git = first && program.equals("git");
    for (int at = from; at < words.size(); at++) {
      String given = words.get(at);
      if (git && Flags.GIT_VALUED.contains(given)) {
        at++;
      } else if (fits(word, given)) {
        return at;
      } else if (first
          && !given.startsWith("-")
          && (git || !words.get(at - 1).matches("-(?!-no-)[^=]*"))) {
        break;
      }
    }
    return -1;
  }

  /** Short flags may be joined or apart, and in any order. */
  private static boolean hasFlag(Flags flags, String wanted) {
    return flags.words().stream()
            .anyMatch(given -> fits(wanted, given) || given.startsWith(wanted + "="))
        || flags.hasLetters(wanted);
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
