package io.skillopt.internal.harvest;

import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Step;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.support.text.Sentences;
import io.skillopt.support.text.Shell;
import io.skillopt.support.text.Terms;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Leaves of a step only what it did: no file's content, no message and no secret, and paths from
 * the project's root. Thread-safe.
 */
public final class StepCleaner {
  private static final int LONGEST_WORD = 160;
  private static final int LONGEST_SUBJECT = 500;
  private static final int LONGEST_ERROR = 160;
  private static final int MOST_WORDS = 24;
  private static final int MOST_STEPS = 2000;
  private static final int LINES_READ = 12;

  /** Programs whose arguments are all text, or what stands in a file. */
  private static final Set<String> WRITERS =
      Set.of("echo", "printf", "sed", "awk", "perl", "mail", "say");

  private static final Set<String> COMMITTERS = Set.of("git", "gh", "glab", "hg", "jj", "svn");
  private static final Pattern TEXT_FLAG =
      Pattern.compile("--(?:message|body|title|notes|description|text|data(?:-\\w+)?|json|eval)");
  private static final Pattern MESSAGE_FLAG = Pattern.compile("-[a-z]{0,2}m");
  private static final Pattern TEXT_FIELD =
      Pattern.compile("(?s)((?:--)?(?:message|body|title|notes|description|text|data)=).*");
  private static final Pattern ERROR_LINE =
      Pattern.compile("(?i)^(?:[\\w./-]+: )?(?:error|fatal|fail)");

  private final Workspace workspace;

  public StepCleaner(Workspace workspace) {
    this.workspace = workspace;
  }

  /**
   * Returns a session's own steps, the latest if there are too many. A fork's file starts with its
   * parent's.
   */
  List<Step> clean(SessionDigest session, List<Step> steps) {
    Instant start = session.turns().isEmpty() ? Instant.MAX : session.turns().get(0).time();
    List<Step> own = steps.stream().filter(step -> !step.time().isBefore(start)).toList();
    return own.stream()
        .skip(Math.max(0, own.size() - MOST_STEPS))
        .map(step -> clean(session.project(), step))
        .toList();
  }

  /** Returns a step that was taken in this folder. */
  public Step clean(String folder, Step step) {
    List<List<String>> commands =
        step.kind() == Step.Kind.COMMAND ? Shell.commands(step.subject()) : List.of();
    String subject =
        switch (step.kind()) {
          case COMMAND ->
              commands.stream()
                  .filter(words -> !words.equals(List.of("cat")))
                  .map(
                      words ->
                          Shell.line(
                              withoutText(words).stream()
                                  .map(word -> relative(folder, word))
                                  .toList()))
                  .collect(Collectors.joining("; "));
          case READ, EDIT ->
              relative(
                  folder,
                  isRelative(step.subject())
                      ? folder + "/" + step.subject().replaceFirst("^\\./", "")
                      : step.subject());
          case SKILL -> step.subject();
          case OTHER -> "";
        };
    Step clean =
        Step.of(
            step.time(),
            workspace.cut(step.tool(), LONGEST_WORD),
            step.kind(),
            workspace.cut(subject, LONGEST_SUBJECT));
    if (step.outcome() == Step.Outcome.REFUSED) {
      return clean.ended(Step.Outcome.REFUSED, "");
    }
    boolean failed = step.outcome() == Step.Outcome.FAILED;
    if (!failed && (commands.isEmpty() || complaintIn(step.output(), commands, false).isEmpty())) {
      return clean;
    }
    // The output was cut, perhaps in the middle of a secret.
    String output =
        workspace.redact(
            step.output().length() < Step.OUTPUT_START / 2
                ? step.output()
                : step.output().replaceFirst("\\s\\S*+$", ""));
    String error =
        complaintIn(output, commands, failed)
            .or(
                () ->
                    output
                        .lines()
                        .limit(commands.isEmpty() ? 1 : LINES_READ)
                        .filter(line -> commands.isEmpty() || ERROR_LINE.matcher(line).find())
                        .findFirst())
            .orElse("");
    return clean.ended(Step.Outcome.FAILED, Sentences.line(relative(folder, error), LONGEST_ERROR));
  }

  /**
   * What a command that seemed to work has printed may be a file's text, so there the complaint
   * must look like a program's.
   */
  private static Optional<String> complaintIn(
      String output, List<List<String>> commands, boolean failed) {
    return output
        .lines()
        .limit(LINES_READ)
        .filter(line -> failed || isFromAProgram(line, commands))
        .filter(
            line ->
                Complaint.in(line)
                    .filter(found -> commands.isEmpty() || found.culprit(commands).isPresent())
                    .isPresent())
        .findFirst();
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

  private static List<String> withoutText(List<String> words) {
    String program = Shell.program(words);
    boolean commits =
        words.stream().limit(2).anyMatch(COMMITTERS::contains) || COMMITTERS.contains(program);
    List<String> kept = new ArrayList<>();
    for (int i = 0; i < Math.min(words.size(), MOST_WORDS); i++) {
      String word = words.get(i);
      String before = i == 0 ? "" : words.get(i - 1);
      boolean text =
          word.length() > LONGEST_WORD
              || word.chars()
                  .anyMatch(
                      c ->
                          Character.isWhitespace(c)
                              || c == '{'
                              || c == '('
                              || (Terms.isUnspaced((char) c) && !word.contains("/")))
              || (i > 0 && WRITERS.contains(program) && !word.matches("-[a-zA-Z]{1,3}"))
              || (!word.startsWith("-")
                  && (TEXT_FLAG.matcher(before).matches()
                      || (commits && MESSAGE_FLAG.matcher(before).matches())
                      || (program.equals("curl") && before.equals("-d"))
                      || (program.equals("gh") && before.matches("-[btn]"))));
      Matcher field = TEXT_FIELD.matcher(word);
      kept.add(
          field.matches()
              ? field.group(1) + Shell.HIDDEN
              : commits && word.matches("(?s)-a?m.+")
                  ? "-m" + Shell.HIDDEN
                  : text ? Shell.HIDDEN : word);
    }
    return kept;
  }

  private static boolean isRelative(String path) {
    return !path.isEmpty() && !path.matches("(?s)[/~\\\\].*|[A-Za-z]:.*");
  }

  /** A worktree's paths are the project's too. */
  private String relative(String folder, String text) {
    if (text.indexOf('/') < 0) {
      return text;
    }
    String project = workspace.project().toString();
    String inner = folder.startsWith(project + "/") ? folder.substring(project.length()) : "";
    boolean ownRoot =
        !folder.equals(project)
            && folder.length() > 1
            && (inner.isEmpty() || inner.contains("worktrees/"));
    return from(
        workspace.home().toString(),
        "~",
        from(project, ".", ownRoot ? from(folder, ".", text) : text));
  }

  private static String from(String root, String name, String text) {
    return text.equals(root) ? name : text.replace(root + "/", name.equals(".") ? "" : name + "/");
  }
}
