package io.skillopt.support.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The commands of a line so far. It takes the words that {@link ShellParser} has read and adds what
 * they run: the command behind its wrappers, or each command of a script among them.
 */
final class CommandList {
  static final int DEEPEST = 20;

  /** A runner's words are repeated for each command of its script, so they must be few. */
  private static final int LONGEST_RUNNER = 40;

  private final List<Command> commands = new ArrayList<>();
  private final boolean inARunner;

  /** Whether a block has been opened or a variable set, which bears on all that follows. */
  private boolean unsure;

  private CommandList(boolean inARunner) {
    this.inARunner = inARunner;
  }

  static List<Command> of(String line) {
    CommandList list = ShellParser.read(line, new CommandList(false), 0, true);
    list.close(";");
    return list.commands;
  }

  int size() {
    return commands.size();
  }

  void doubtTheRest() {
    unsure = true;
  }

  /** Returns the operator after the last command, or empty text if that is yet to be read. */
  String lastEnd() {
    return commands.isEmpty() ? ";" : commands.get(commands.size() - 1).end();
  }

  void endLast(String operator) {
    if (!commands.isEmpty()) {
      Command last = commands.remove(commands.size() - 1);
      commands.add(new Command(last.words(), operator, last.plain()));
    }
  }

  /** Gives the last command this operator, unless it has one. */
  void close(String operator) {
    endLast(lastEnd().isEmpty() ? operator : lastEnd());
  }

  /** Drops whatever commands this reading adds. */
  void ignoring(Runnable reading) {
    int before = commands.size();
    String end = lastEnd();
    reading.run();
    commands.subList(before, commands.size()).clear();
    endLast(end);
  }

  void add(Draft draft, String end, int depth) {
    if (draft.words.isEmpty()) {
      return;
    }
    List<String> words = Wrapping.unwrapped(draft.words);
    unsure |= words.isEmpty() || Wrapping.isKeyword(draft.words.get(0));
    if (words.isEmpty()) {
      if (lastEnd().equals("&&")) {
        endLast(end);
      }
      return;
    }
    boolean plain = draft.plain && !unsure && words.size() == draft.words.size();
    Optional<String> script = Wrapping.script(words).filter(any -> depth < DEEPEST);
    draft.runsItsInput = script.isEmpty() && Wrapping.runsItsInput(words) && depth < DEEPEST;
    if (script.isPresent() || (draft.runsItsInput && !draft.input.isEmpty())) {
      include(script.orElse(draft.input), depth, plain && end.isEmpty());
      if (!lastEnd().equals("&")) {
        endLast(end);
      }
    } else if (depth < DEEPEST && includeRunners(words, depth)) {
      endLast(end);
    } else {
      commands.add(new Command(words, end, plain));
    }
  }

  void include(String script, int depth, boolean plain) {
    commands.addAll(
        ShellParser.read(script, new CommandList(inARunner), depth + 1, plain).commands);
  }

  /**
   * Adds each command of a script that is given to a runner, as if that ran it alone: {@code ssh
   * box 'a; b'} is {@code ssh box a; ssh box b}. Returns whether there was any.
   */
  private boolean includeRunners(List<String> words, int depth) {
    Runners.Script script =
        words.size() > LONGEST_RUNNER || inARunner ? null : Runners.script(words).orElse(null);
    if (script == null) {
      return false;
    }
    CommandList inner = ShellParser.read(script.text(), new CommandList(true), depth + 1, false);
    for (Command command : inner.commands) {
      commands.add(new Command(script.around(command.words()), command.end(), false));
    }
    return inner.size() > 0;
  }
}
