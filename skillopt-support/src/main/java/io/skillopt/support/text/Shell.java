package io.skillopt.support.text;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds the simple commands in a line of shell, and runs nothing. Assignments, wrappers,
 * redirections, patterns, comments and here-documents are left out, and text that a shell is given
 * to run is read too. A substituted command comes before the one that holds it, and leaves {@value
 * #HIDDEN} in its place. Any text gives a result, in linear time.
 */
public final class Shell {
  /** Stands for what was taken out of a word. */
  public static final String HIDDEN = "…";

  private static final Pattern PLAIN =
      Pattern.compile("[^\\s'\"`\\\\;&|()<>#][^\\s'\"`\\\\;&|()<>]*");

  private Shell() {}

  /** Returns the commands in the order in which they start. */
  public static List<Command> parse(String line) {
    return CommandList.of(line);
  }

  /** Returns each command's words, without their quotes. */
  public static List<List<String>> commands(String line) {
    return parse(line).stream().map(Command::words).toList();
  }

  /**
   * Returns the line that has these words, to read or to parse again. Patterns and variables in it
   * stay live, so it is not for running.
   */
  public static String line(List<String> words) {
    return words.stream()
        .map(
            word ->
                PLAIN.matcher(word).matches() && word.lastIndexOf("${") <= word.lastIndexOf('}')
                    ? word
                    : quote(word))
        .collect(Collectors.joining(" "));
  }

  /** Returns a word so that a shell takes it as it is. */
  public static String quote(String word) {
    return word.matches("[\\w./:=,+@-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  /** Returns the name of a command's program, without its folder. */
  public static String program(List<String> words) {
    return words.get(0).substring(words.get(0).lastIndexOf('/') + 1);
  }
}
