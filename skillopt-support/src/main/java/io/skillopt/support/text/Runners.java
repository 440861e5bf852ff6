package io.skillopt.support.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the command that a program such as {@code uv run}, {@code docker exec} or {@code find} is
 * told to run. Unlike a wrapper such as {@code sudo}, a runner decides where or with what the
 * command runs, so it stays in the command's words.
 */
public final class Runners {
  private static final Set<String> FIND_ACTIONS = Set.of("-exec", "-execdir", "-ok", "-okdir");
  private static final Set<String> FD_ACTIONS = Set.of("-x", "-X", "--exec", "--exec-batch");

  /** A runner is followed this far, which bounds the work for any line. */
  private static final int MOST_COMMANDS = 8;

  /**
   * A command that a line runs.
   *
   * @param runners the programs that lead to it, the outermost first
   */
  public record Layer(List<String> words, List<String> runners) {
    /** Returns whether it runs in a container or on another machine. */
    public boolean isRemote() {
      return runners.stream().anyMatch(runner -> Runner.of(runner).traits().contains("remote"));
    }

    /** Returns its words without those of the commands that it runs. */
    public List<String> ownWords() {
      List<String> own = new ArrayList<>(words);
      List<Span> spans = spans(words);
      for (int i = spans.size() - 1; i >= 0; i--) {
        own.subList(spans.get(i).from(), spans.get(i).to()).clear();
      }
      return own;
    }
  }

  /** The words of a command, among those of its runner. */
  record Span(int from, int to) {}

  /**
   * The shell text that a runner is given.
   *
   * @param before the runner's words that would stand before each command of the text
   * @param after those that would follow it
   */
  record Script(List<String> before, String text, List<String> after) {
    /** Returns the words with which the runner would run one of the text's commands alone. */
    List<String> around(List<String> command) {
      return join(join(before, command), after);
    }
  }

  private Runners() {}

  /** Returns a command, then those that it runs, then those that they run. */
  public static List<Layer> layers(List<String> command) {
    List<Layer> layers = new ArrayList<>(List.of(new Layer(command, List.of())));
    for (int i = 0; i < Math.min(layers.size(), MOST_COMMANDS); i++) {
      List<String> outer = layers.get(i).words();
      List<String> runners = new ArrayList<>(layers.get(i).runners());
      runners.add(Shell.program(outer));
      for (Span span : spans(outer)) {
        List<String> inner =
            new ArrayList<>(Wrapping.unwrapped(outer.subList(span.from(), span.to())));
        if (!inner.isEmpty()) {
          inner.set(0, inner.get(0).replaceFirst("(?<=\\w)@[^/@]*$", "")); // As in eslint@9.
          layers.add(new Layer(inner, runners));
        }
      }
    }
    return layers;
  }

  /** Returns the shell text that these words give to a runner, if any. */
  static Optional<Script> script(List<String> words) {
    Runner runner = Runner.of(Shell.program(words));
    int flag = runner.scriptFlag(words);
    if (flag > 0) {
      List<String> parts = new ArrayList<>(List.of(words.get(flag).split("=", 2)));
      boolean joined = parts.size() > 1;
      parts.addAll(words.subList(flag + 1, words.size()));
      // After one word, the rest may be its arguments, as in the commands made of a script.
      if (joined || (parts.size() > 1 && parts.get(1).contains(" "))) {
        List<String> before = new ArrayList<>(words.subList(0, flag));
        before.addAll(parts.subList(2, parts.size()));
        before.add(parts.get(0));
        return Optional.of(new Script(before, parts.get(1), List.of()));
      }
    }
    List<Span> spans = spans(words);
    if (spans.size() != 1) {
      return Optional.empty();
    }
    Span span = spans.get(0);
    List<String> run = Wrapping.unwrapped(words.subList(span.from(), span.to()));
    // After a runner, "eval" is a program of that name, and not the shell's.
    if (run.isEmpty() || run.get(0).equals("eval")) {
      return Optional.empty();
    }
    boolean lone =
        run.size() == 1 && run.get(0).contains(" ") && runner.traits().contains("script");
    List<String> before = words.subList(0, span.from());
    List<String> after = words.subList(span.to(), words.size());
    return (lone ? Optional.of(run.get(0)) : Wrapping.script(run))
        .map(text -> new Script(List.of(), text, List.of()))
        .or(() -> script(run))
        .map(inner -> new Script(join(before, inner.before), inner.text, join(inner.after, after)));
  }

  private static List<String> join(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  /** Returns where the commands stand that these words run. */
  static List<Span> spans(List<String> words) {
    String program = Shell.program(words);
    if (program.equals("find") || program.equals("fd")) {
      return actions(words, program.equals("fd") ? FD_ACTIONS : FIND_ACTIONS);
    }
    if (program.startsWith("python") && words.size() > 2 && words.get(1).equals("-m")) {
      return List.of(new Span(2, words.size()));
    }
    Runner runner = Runner.of(program);
    int start = runner.isWrapper() ? words.size() : runner.commandStart(words);
    return start < words.size() ? List.of(new Span(start, words.size())) : List.of();
  }

  private static List<Span> actions(List<String> words, Set<String> flags) {
    List<Span> spans = new ArrayList<>();
    for (int at = 1; at < words.size(); at++) {
      if (flags.contains(words.get(at))) {
        int from = ++at;
        while (at < words.size() && !words.get(at).equals(";") && !words.get(at).equals("+")) {
          at++;
        }
        spans.add(new Span(from, at));
      }
    }
    return spans;
  }
}
