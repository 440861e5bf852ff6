package io.skillopt.support.text;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * One simple command of a line of shell.
 *
 * @param words without their quotes, from the program on
 * @param end the operator after it: {@code ;}, {@code &&}, {@code ||}, {@code |} or {@code &}
 * @param plain whether its words say all: it stands in no block, subshell or substitution, follows
 *     no {@code ||} or pipe, and has no variable, wrapper or file redirection
 */
public record Command(List<String> words, String end, boolean plain) {
  private static final Set<String> DRY_WITH_N = Set.of("make", "gmake", "just", "ninja", "rake");

  /** Returns the name of the program, without its folder. */
  public String program() {
    return Shell.program(words);
  }

  /** Returns whether these words only ask what a command would do. */
  public static boolean isRehearsal(List<String> words) {
    String program = Shell.program(words);
    return words.contains("--help")
        || words.contains("--dry-run")
        || (words.contains("-h") && program.equals("git"))
        || (words.contains("-n") && DRY_WITH_N.contains(program));
  }

  /** Returns the commands that surely ran as they read, and worked, if their line exited 0. */
  public static List<Command> proven(List<Command> line) {
    int last = line.size() - 1;
    if (last < 0 || !line.get(last).end.equals(";")) {
      return List.of();
    }
    int first = last;
    while (first > 0 && line.get(first - 1).end.equals("&&")) {
      first--;
    }
    return line.subList(first, last + 1).stream().filter(Command::plain).toList();
  }

  /** Returns whether a line provides, with {@code ||}, for the failure of one of its commands. */
  public static boolean mayFail(List<Command> line, int index) {
    return line.stream()
        .skip(index)
        .map(Command::end)
        .dropWhile(end -> end.equals("|") || end.equals("&&"))
        .findFirst()
        .equals(Optional.of("||"));
  }

  /**
   * Returns a line that parses to the same commands. Brackets stand for all that made one not
   * plain.
   *
   * @param writer writes one command's words
   */
  public static String write(List<Command> line, Function<List<String>, String> writer) {
    StringBuilder text = new StringBuilder();
    boolean open = false;
    String end = "";
    for (Command command : line) {
      boolean inside = end.startsWith("|") ? open : !command.plain;
      text.append(open && !inside ? ")" : "")
          .append(end.isEmpty() ? "" : end.equals(";") ? "; " : " " + end + " ")
          .append(inside && !open ? "(" : "")
          .append(writer.apply(command.words));
      open = inside;
      end = command.end;
    }
    return text + (open ? ")" : "") + (end.isEmpty() || end.equals(";") ? "" : " " + end);
  }
}
