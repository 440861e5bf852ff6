package io.skillopt.api.source;

import java.time.Instant;
import java.util.Objects;

/**
 * One tool call of an agent, and how it ended. A source gives steps only when {@link
 * Harvest#wantsSteps()}, with the whole command and the start of the output. The host takes out all
 * text that the agent wrote, keeps of the output part of one line of an error at most, and redacts
 * the rest. Immutable.
 */
public final class Step {
  /** How much of an output's start the host looks at, in characters. */
  public static final int OUTPUT_START = 600;

  /** What a call does. */
  public enum Kind {
    /** Runs a shell command. */
    COMMAND,
    /** Reads or searches a file or a folder. */
    READ,
    /** Writes a file. */
    EDIT,
    /** Loads a skill. */
    SKILL,
    OTHER
  }

  /** How a call ended. */
  public enum Outcome {
    OK,
    FAILED,
    /** It never ran: the person or a hook said no, or it was called off. */
    REFUSED
  }

  private final Instant time;
  private final String tool;
  private final Kind kind;
  private final String subject;
  private final String folder;
  private final Outcome outcome;
  private final String output;

  private Step(
      Instant time,
      String tool,
      Kind kind,
      String subject,
      String folder,
      Outcome outcome,
      String output) {
    this.time = Objects.requireNonNull(time);
    this.tool = Objects.requireNonNull(tool);
    this.kind = Objects.requireNonNull(kind);
    this.subject = Objects.requireNonNull(subject);
    this.folder = Objects.requireNonNull(folder);
    this.outcome = Objects.requireNonNull(outcome);
    this.output = output;
  }

  /**
   * Returns a call that went well.
   *
   * @param subject the command, the path or the skill's name; empty text for {@link Kind#OTHER}
   */
  public static Step of(Instant time, String tool, Kind kind, String subject) {
    return new Step(time, tool, kind, subject, "", Outcome.OK, "");
  }

  /**
   * Returns it as a command that was told where to run.
   *
   * @param folder absolute, or from the session's folder
   */
  public Step in(String folder) {
    return new Step(time, tool, kind, subject, folder, outcome, output);
  }

  /**
   * Returns it with its ending. Give a command's output even if it did not fail, as a pipe hides an
   * exit status.
   */
  public Step ended(Outcome how, String output) {
    return new Step(
        time,
        tool,
        kind,
        subject,
        folder,
        how,
        output.substring(0, Math.min(output.length(), OUTPUT_START)));
  }

  /** Returns when it was called. */
  public Instant time() {
    return time;
  }

  /** Returns the tool's name. */
  public String tool() {
    return tool;
  }

  /** Returns what it does. */
  public Kind kind() {
    return kind;
  }

  /** Returns the command, the path or the skill's name. */
  public String subject() {
    return subject;
  }

  /** Returns the folder that it was told to run in, or empty text for the session's. */
  public String folder() {
    return folder;
  }

  /** Returns how it ended. */
  public Outcome outcome() {
    return outcome;
  }

  /** Returns the start of its output, or empty text. */
  public String output() {
    return output;
  }

  @Override
  public String toString() {
    return tool + " " + outcome + " at " + time;
  }
}
