package io.skillopt.internal.domain;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one candidate: what the user said, and what held-out tasks showed, if it was
 * tried on any.
 *
 * @param night the night it was measured; an undecided trial is carried over until there is more
 * @param reason the whole verdict for a person, such as "you said this in 3 sessions; better on 2
 *     of 2 held-out tasks, worse on none; needs about 4 more"
 * @param gain over the scores that are not {@code UNRELATED}
 * @param test the same on the test split, which chose nothing; null without one
 * @param harmful whether it was rejected for making answers worse
 * @param warnings such as a contradiction with hand-written text
 */
public record Trial(
    String studyId,
    int night,
    List<Patch> patches,
    Outcome outcome,
    String reason,
    List<Quote> quotes,
    List<Score> scores,
    Gain gain,
    @Nullable Gain test,
    int tasksNeeded,
    boolean blockedByRegression,
    boolean harmful,
    @Nullable Example example,
    List<String> warnings) {

  private static final String SAID = "you said this in ";

  /** How it ended. */
  public enum Outcome {
    ACCEPTED,
    UNDECIDED,
    REJECTED,
    /** Kept without being scored, because {@code gate_mode} is off. */
    UNGATED;

    /** Returns whether a plain adoption takes a rule that ended so. */
    public boolean isKept() {
      return this == ACCEPTED || this == UNGATED;
    }
  }

  /** One held-out task's mean scores, from 0 to 1, over its repeats. */
  public record Score(
      String taskId,
      String intent,
      List<String> tags,
      Study.Role role,
      double baseline,
      double candidate,
      int repeats) {}

  /** Mean scores over tasks, and a 95% interval for their difference. */
  public record Gain(int tasks, double baseline, double candidate, double low, double high) {
    public static final Gain NONE = new Gain(0, 0, 0, 0, 0);
  }

  /** One held-out request, answered without and with the candidate. */
  public record Example(String intent, String before, String after) {}

  /** Returns a candidate that no task has been tried with. */
  public static Trial untried(
      String studyId,
      int night,
      List<Patch> patches,
      Outcome outcome,
      String reason,
      List<Quote> quotes,
      List<String> warnings) {
    return new Trial(
        studyId, night, patches, outcome, reason, quotes, List.of(), Gain.NONE, null, 0, false,
        false, null, warnings);
  }

  /** Returns the start of a reason, such as "you said this in 2 sessions; ", or empty text. */
  public static String said(List<Quote> quotes) {
    long sessions = quotes.stream().map(Quote::sessionId).distinct().count();
    return sessions == 0 ? "" : SAID + sessions + (sessions == 1 ? " session; " : " sessions; ");
  }

  /** Returns the gate's part of the reason. */
  public String gateReason() {
    return reason.startsWith(SAID) ? reason.substring(reason.indexOf("; ") + 2) : reason;
  }

  public int sessions() {
    return (int) quotes.stream().map(Quote::sessionId).distinct().count();
  }

  public boolean isKept() {
    return outcome.isKept();
  }

  /** Returns its verdict and figures, with nothing that anyone typed. */
  public Trial withoutWords() {
    return new Trial(
        studyId,
        night,
        patches,
        outcome,
        reason,
        quotes.stream().map(it -> new Quote("", it.time(), "", "")).toList(),
        scores.stream()
            .map(
                it ->
                    new Score(
                        it.taskId(),
                        "",
                        List.of(),
                        it.role(),
                        it.baseline(),
                        it.candidate(),
                        it.repeats()))
            .toList(),
        gain,
        test,
        tasksNeeded,
        blockedByRegression,
        harmful,
        null,
        warnings);
  }

  /** Returns whether the gate measured anything. */
  public boolean isTried() {
    return !scores.isEmpty();
  }

  /**
   * Returns whether the user is to be offered it. What they said is offered whatever the gate
   * found.
   */
  public boolean isOffered() {
    return outcome != Outcome.REJECTED || !quotes.isEmpty();
  }

  /**
   * Returns these measurements as those of an offer as it stands now. What the user said and the
   * gate saw no gain from is only unproven.
   */
  public Trial offering(List<Patch> now, List<Quote> said, List<String> remarks) {
    Outcome standing =
        outcome == Outcome.REJECTED && !harmful && !said.isEmpty() ? Outcome.UNDECIDED : outcome;
    return new Trial(
        studyId,
        night,
        now,
        standing,
        said(said) + gateReason(),
        said,
        scores,
        gain,
        test,
        tasksNeeded,
        blockedByRegression,
        harmful,
        example,
        remarks);
  }
}
