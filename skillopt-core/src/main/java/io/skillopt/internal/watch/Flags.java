package io.skillopt.internal.watch;

import io.skillopt.support.text.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The flags of a command, without the values that look like flags. Only a program knows which of
 * its flags take a value, so of one that is not listed every short word is taken for joined flags.
 *
 * @param words the flags as they were written
 * @param letters those of the short flags
 */
record Flags(List<String> words, String letters) {
  /** The flags with a value that may stand before git's sub-command. */
  static final Set<String> GIT_VALUED =
      Set.of("-C", "-c", "--git-dir", "--work-tree", "--namespace");

  /** The letters that take a value, as getopt lists them: {@code ::} if it must be joined. */
  private static final Map<String, String> VALUED =
      Map.ofEntries(
          Map.entry("git", ""),
          Map.entry("git branch", "u:"),
          Map.entry("git checkout", "b:B:"),
          Map.entry("git clean", "e:"),
          Map.entry("git commit", "m:F:C:c:t:u::S::"),
          Map.entry("git log", "n:S:G:L:"),
          Map.entry("git merge", "m:F:s:X:S::"),
          Map.entry("git push", "o:"),
          Map.entry("git rebase", "s:X:x:S::"),
          Map.entry("git stash", "m:"),
          Map.entry("git status", "u::"),
          Map.entry("git switch", "c:C:"),
          Map.entry("git tag", "m:F:u:"),
          Map.entry("curl", "A:b:c:d:e:F:H:m:o:T:u:w:x:X:"),
          Map.entry("grep", "A:B:C:e:f:m:"),
          Map.entry("make", "C:f:I:j::"),
          Map.entry("pytest", "c:k:m:n:o:p:r:W:"),
          Map.entry("rm", ""),
          Map.entry("sed", "e:f:i::"));

  private static final Set<String> TAKE_TEXT = Set.of("--message", "--body", "--title", "--grep");

  /** Programs whose long flags have one dash. */
  private static final Set<String> NEVER_JOINED = Set.of("find", "go", "java", "terraform");

  private static final Pattern JOINED = Pattern.compile("-[a-zA-Z]{1,4}" + Shell.HIDDEN + "?");

  static Flags of(List<String> command) {
    String program = Shell.program(command);
    String valued = VALUED.get(program);
    boolean awaitsSubCommand = program.equals("git");
    List<String> words = new ArrayList<>();
    StringBuilder letters = new StringBuilder();
    for (int at = 1; at < command.size(); at++) {
      String word = command.get(at);
      if (!word.startsWith("-")) {
        valued = awaitsSubCommand ? VALUED.getOrDefault("git " + word, "") : valued;
        awaitsSubCommand = false;
        continue;
      }
      words.add(word);
      if (TAKE_TEXT.contains(word) || (awaitsSubCommand && GIT_VALUED.contains(word))) {
        at++;
      } else if (valued == null) {
        letters.append(
            JOINED.matcher(word).matches() && !NEVER_JOINED.contains(program) ? word : "");
      } else if (word.equals("--")) {
        break;
      } else if (addLetters(word, valued, letters)) {
        at++;
      }
    }
    return new Flags(words, letters.toString());
  }

  /** Adds a word's letters up to any value, and returns whether the next word is that value. */
  private static boolean addLetters(String word, String valued, StringBuilder letters) {
    for (int i = 1; i < word.length() && Character.isLetter(word.charAt(i)); i++) {
      char letter = word.charAt(i);
      letters.append(letter);
      if (valued.indexOf(letter) >= 0) {
        return i == word.length() - 1 && !valued.contains(letter + "::");
      }
    }
    return false;
  }

  /** Returns whether these joined short flags are all given. */
  boolean hasLetters(String joined) {
    return JOINED.matcher(joined).matches()
        && joined.chars().skip(1).allMatch(letter -> letters.indexOf(letter) >= 0);
  }
}
