package io.skillopt.internal.mine;

import io.skillopt.support.text.Shell;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Tells whether a command that worked is a failed one under its right name. That it came next is
 * not enough: one of its words must be like the wrong name, and be run.
 */
final class Renaming {
  /** Programs that run a tool, a task or a script which is named after them. */
  private static final Pattern RUNNER =
      Pattern.compile(
          "npm|npx|pnpm|yarn|bunx?|deno|node|uvx?|poetry|pdm|hatch|pipenv|python[\\d.]*|bundle|ruby|rake"
              + "|cargo|go|dotnet|mvnw?|gradlew?|make|just|task|mise|(?:ba|z)?sh");

  private static final Set<String> NO_RUNS =
      Set.of(
          "install", "add", "get", "show", "info", "help", "list", "--list", "--version", "which");
  private static final Pattern ALWAYS_THE_SAME =
      Pattern.compile("[a-z][a-z:_-]*|--?[a-zA-Z-]+|\\.|\\./\\.\\.\\.");

  private Renaming() {}

  static boolean isRunner(List<String> words) {
    return RUNNER.matcher(Shell.program(words)).matches();
  }

  /**
   * Returns the words of the other command that take the place of the failed one's, up to its wrong
   * name.
   */
  static Optional<List<String>> of(List<String> failed, int at, List<String> other) {
    List<String> arguments = failed.subList(at + 1, failed.size());
    boolean sameArguments = !arguments.isEmpty() && endsWith(other, arguments);
    List<String> head = other.subList(0, other.size() - (sameArguments ? arguments.size() : 0));
    String name = stem(failed.get(at));
    int like =
        IntStream.range(0, head.size())
            .filter(i -> isLike(name, stem(head.get(i))))
            .findFirst()
            .orElse(-1);
    if (like < 0
        || other.stream().anyMatch(word -> NO_RUNS.contains(word) && !failed.contains(word))) {
      return Optional.empty();
    }
    List<String> named = head.subList(0, like + 1);
    if (at > 0 && like == at && named.subList(0, at).equals(failed.subList(0, at))) {
      return Optional.of(named);
    }
    String word = stem(head.get(like));
    boolean runs = like == 0 || isRunner(other);
    if (at == 0 && !sameArguments) {
      boolean same =
          failed.get(0).contains("/")
              || word.replaceFirst("[\\d.]+$", "").equals(name.replaceFirst("[\\d.]+$", ""));
      return Optional.of(named).filter(any -> runs && same);
    }
    boolean whole =
        sameArguments
            || (like > 0 ? word.contains(name) : word.contains(name) && !word.equals(name));
    return Optional.of(head)
        .filter(any -> runs && whole && !head.contains(Shell.HIDDEN))
        .filter(any -> head.stream().skip(like + 1L).allMatch(ALWAYS_THE_SAME.asMatchPredicate()));
  }

  static boolean endsWith(List<String> words, List<String> end) {
    return words.size() > end.size()
        && words.subList(words.size() - end.size(), words.size()).equals(end);
  }

  /** A script's name counts without its folder and its ending. */
  private static String stem(String word) {
    return Shell.program(List.of(word))
        .replaceFirst("(?<=.)\\.(?:sh|py|[mc]?js|ts|rb)$", "")
        .toLowerCase(Locale.ROOT);
  }

  private static boolean isLike(String name, String word) {
    return !word.startsWith("-")
        && (holds(word, name)
            || holds(name, word)
            || name.replaceAll("[:_-]", "").equals(word.replaceAll("[:_-]", "")));
  }

  private static boolean holds(String whole, String part) {
    return part.length() > 2
        ? whole.contains(part)
        : List.of(whole.split("[:_-]", -1)).contains(part);
  }
}
