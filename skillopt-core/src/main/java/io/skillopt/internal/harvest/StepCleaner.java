package io.skillopt.internal.harvest;

import io.skillopt.api.redact.SecretSpan;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Step;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.support.text.Command;
import io.skillopt.support.text.Sentences;
import io.skillopt.support.text.Shell;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Leaves of a step only what it did: no file's content, no message and no secret, and paths from
 * the project's root. Thread-safe.
 */
public final class StepCleaner {
  private static final int LONGEST_PATH = 500;
  private static final int LONGEST_COMMAND = 300;
  private static final int MOST_COMMANDS = 100;
  private static final int LONGEST_ERROR = 160;
  private static final int MOST_WORDS = 80;
  private static final int MOST_STEPS = 2000;
  private static final int LINES_READ = 12;

  private static final Pattern NOT_QUOTING = Pattern.compile("[^'\"\\\\\\n]+");
  private static final Pattern NEXT_PROGRAM =
      Pattern.compile("(?:;|&&|\\|\\|)[a-z./][a-z./_-]{0,40}$");

  private final Workspace workspace;
  private final StepPaths paths;
  private final boolean shown;

  public StepCleaner(Workspace workspace) {
    this(workspace, true);
  }

  private StepCleaner(Workspace workspace, boolean shown) {
    this.workspace = workspace;
    paths = new StepPaths(workspace);
    this.shown = shown;
  }

  /**
   * Returns one that neither shortens nor redacts, for a step that is only checked and never shown.
   */
  public static StepCleaner whole(Workspace workspace) {
    return new StepCleaner(workspace, false);
  }

  /**
   * Returns a session's own steps, the latest if there are too many. A fork's file starts with its
   * parent's.
   */
  List<Step> clean(SessionDigest session, List<Step> steps) {
    Instant start = session.turns().isEmpty() ? Instant.MAX : session.turns().get(0).time();
    List<Step> own = steps.stream().filter(step -> !step.time().isBefore(start)).toList();
    String root = own.isEmpty() ? "" : paths.rootOf(session.project());
    return own.stream()
        .skip(Math.max(0, own.size() - MOST_STEPS))
        .map(step -> clean(root, session.project(), step))
        .toList();
  }

  /** Returns a step that was taken in this folder. */
  public Step clean(String folder, Step step) {
    return clean(paths.rootOf(folder), folder, step);
  }

  private Step clean(String root, String folder, Step step) {
    List<Command> line =
        step.kind() == Step.Kind.COMMAND
            ? Shell.parse(shown ? withoutSecrets(step.subject()) : step.subject())
            : List.of();
    List<List<String>> commands = line.stream().map(Command::words).toList();
    String subject =
        switch (step.kind()) {
          case COMMAND -> write(root, placed(root, folder, step, line));
          case READ, EDIT ->
              step.subject().isEmpty()
                  ? ""
                  : cut(paths.relative(root, StepPaths.absolute(folder, step.subject())));
          case SKILL -> cut(step.subject());
          case OTHER -> "";
        };
    Step clean =
        Step.of(
            step.time(),
            workspace.cut(step.tool(), TextArguments.LONGEST_WORD),
            step.kind(),
            subject);
    if (step.outcome() == Step.Outcome.REFUSED) {
      return clean.ended(Step.Outcome.REFUSED, "");
    }
    boolean failed = step.outcome() == Step.Outcome.FAILED;
    if (!failed && (commands.isEmpty() || complaintIn(step.output(), commands, false).isEmpty())) {
      return clean;
    }
    String output = workspace.redact(withoutCutWord(step.output()));
    String error =
        step.kind() != Step.Kind.COMMAND
            ? toolsError(output)
            : complaintIn(output, commands, failed)
                .map(found -> withoutEcho(found, root, step.subject(), subject))
                .map(text -> withSpeaker(text, output, commands))
                .orElseGet(
                    () -> failed && isAllShown(line, subject) ? ownError(output, commands) : "");
    return clean.ended(
        Step.Outcome.FAILED, Sentences.line(paths.relative(root, error), LONGEST_ERROR));
  }

  private String cut(String text) {
    return shown ? workspace.cut(text, LONGEST_PATH) : text;
  }

  /** A line that did not run at the project's root becomes {@code (cd FOLDER && LINE)}. */
  private List<Command> placed(String root, String folder, Step step, List<Command> line) {
    String place = paths.relative(root, StepPaths.absolute(folder, step.folder()) + "/");
    if (line.isEmpty() || place.equals("./") || (folder + step.folder()).isEmpty()) {
      return line;
    }
    return Stream.concat(
            Stream.of(new Command(List.of("cd", place.replaceFirst("(?<=.)/$", "")), "&&", false)),
            line.stream().map(command -> new Command(command.words(), command.end(), false)))
        .toList();
  }

  /** A bare {@code cat} only hands on a message. */
  private String write(String root, List<Command> line) {
    return Command.write(
        line.stream()
            .skip(shown ? Math.max(0, line.size() - MOST_COMMANDS) : 0)
            .filter(
                command -> !command.words().equals(List.of("cat")) || !command.end().equals("&&"))
            .toList(),
        words -> {
          List<String> kept = TextArguments.hide(words, word -> paths.relative(root, word));
          return shown ? workspace.redact(Shell.line(shortened(kept))) : Shell.line(kept);
        });
  }

  /** Leaves out the later arguments of a long command, but not their flags. */
  private static List<String> shortened(List<String> words) {
    List<String> kept = new ArrayList<>();
    int length = 0;
    for (String word : words) {
      length += word.length() + 1;
      if (kept.isEmpty()
          || length <= LONGEST_COMMAND
          || (word.startsWith("-") && kept.size() < MOST_WORDS && !kept.contains(word))) {
        kept.add(word);
      } else if (!kept.get(kept.size() - 1).equals(Shell.HIDDEN)) {
        kept.add(Shell.HIDDEN);
      }
    }
    return kept;
  }

  /**
   * Parsing parts a secret from the words that give it away, so it goes first. Quotes and line ends
   * stay, as they decide what is a command and what is text, and so does a program that follows an
   * unquoted secret with no space between.
   */
  private String withoutSecrets(String line) {
    StringBuilder result = new StringBuilder();
    int done = 0;
    for (SecretSpan secret : workspace.redactor().find(line)) {
      Matcher next = NEXT_PROGRAM.matcher(line).region(secret.start(), secret.end());
      int end = line.startsWith(" ", secret.end()) && next.find() ? next.start() : secret.end();
      result
          .append(line, done, secret.start())
          .append(
              NOT_QUOTING.matcher(line.substring(secret.start(), end)).replaceAll("[REDACTED]"));
      done = end;
    }
    return result.append(line, done, line.length()).toString();
  }

  /** An output may have been cut in the middle of a secret, whose half the redactor would miss. */
  private static String withoutCutWord(String output) {
    int end = output.length();
    boolean cut = end >= Step.OUTPUT_START || output.endsWith("…");
    while (cut && end > 0 && !Character.isWhitespace(output.charAt(end - 1))) {
      end--;
    }
    return output.substring(0, end);
  }

  /** A tool quotes the text that it could not find below its error, or in backticks. */
  private static String toolsError(String output) {
    return output.lines().findFirst().orElse("").split("`", 2)[0];
  }

  /**
   * A complaint may repeat what was taken out of the command. So it names only what is still shown,
   * or a module that was never in the command.
   */
  private String withoutEcho(Complaint found, String root, String given, String kept) {
    if (found.name().isEmpty()) {
      return (found.kind() == Complaint.Kind.SHELL ? "sh: " : "") + found.words();
    }
    return kept.contains(paths.relative(root, found.name()))
            || (found.kind() == Complaint.Kind.MODULE && !given.contains(found.name()))
        ? found.text()
        : "";
  }

  /**
   * Any line of an output may be a file's text, so only the words of a complaint are kept. If the
   * command seemed to work, the complaint must also look like a program's.
   */
  private static Optional<Complaint> complaintIn(
      String output, List<List<String>> commands, boolean failed) {
    return output
        .lines()
        .limit(LINES_READ)
        .filter(line -> failed || isFromAProgram(line, commands))
        .flatMap(line -> Complaint.in(line).stream())
        .filter(found -> found.culprit(commands).isPresent())
        .findFirst();
  }

  private static String withSpeaker(String text, String output, List<List<String>> commands) {
    return commands.stream()
        .map(words -> Shell.program(words) + ": " + text)
        .filter(spoken -> !text.isEmpty() && output.contains(spoken))
        .findFirst()
        .orElse(text);
  }

  /** Returns whether the programs were given nothing but the words that are kept. */
  private static boolean isAllShown(List<Command> line, String kept) {
    return line.stream().allMatch(Command::plain)
        && Stream.of(Shell.HIDDEN, "[REDACTED", "$").noneMatch(kept::contains);
  }

  /**
   * Returns the line in which a lone program speaks under its own name, up to any text that it
   * quotes.
   */
  private static String ownError(String output, List<List<String>> commands) {
    List<String> programs =
        commands.stream().map(Shell::program).filter(it -> !it.equals("cd")).toList();
    if (programs.size() != 1) {
      return "";
    }
    String program = programs.get(0);
    return output
        .lines()
        .limit(2)
        .filter(
            line ->
                line.startsWith(program + ": ")
                    || (program.equals("git") && line.startsWith("fatal: ")))
        .findFirst()
        .orElse("")
        .split("\"", 2)[0];
  }

  private static boolean isFromAProgram(String line, List<List<String>> commands) {
    int colon = line.indexOf(':');
    String speaker =
        colon < 0
            ? ""
            : line.substring(line.lastIndexOf('/', colon) + 1, colon).toLowerCase(Locale.ROOT);
    return Set.of("error", "(eval)", "zsh", "bash", "sh", "unknown flag", "modulenotfounderror")
            .contains(speaker)
        || line.startsWith("accepts ")
        || commands.stream().anyMatch(words -> Shell.program(words).equals(speaker));
  }
}
