package io.skillopt.api.gate;

/** A gate's answer. Immutable: each refining method returns a copy. */
public final class Verdict {
  private static final int HARM = -2;

  private final int sign;
  private final String reason;
  private final int tasksNeeded;
  private final double errorSpent;

  private Verdict(int sign, String reason, int tasksNeeded, double errorSpent) {
    this.sign = sign;
    this.reason = reason;
    this.tasksNeeded = tasksNeeded;
    this.errorSpent = errorSpent;
  }

  /** The candidate is proven. */
  public static Verdict accept(String reason) {
    return new Verdict(1, reason, 0, 0);
  }

  /** The candidate did harm, or no good in a fair trial. This counts against it later. */
  public static Verdict reject(String reason) {
    return new Verdict(-1, reason, 0, 0);
  }

  /** Like {@link #reject}, for a candidate that was seen to make answers worse. */
  public static Verdict harmful(String reason) {
    return new Verdict(HARM, reason, 0, 0);
  }

  /** Not known yet: asks for another round of repeats, if there is one. */
  public static Verdict undecided(String reason) {
    return new Verdict(0, reason, 0, 0);
  }

  /** Not known yet, and repeats will not settle it: about this many more tasks would. */
  public static Verdict needsTasks(int more, String reason) {
    return new Verdict(0, reason, Math.max(1, more), 0);
  }

  /** Returns a copy that says what chance of a false acceptance tonight's trial has used up. */
  public Verdict spending(double errorRate) {
    return new Verdict(sign, reason, tasksNeeded, errorRate);
  }

  /** Returns whether the candidate is proven. */
  public boolean isAccepted() {
    return sign > 0;
  }

  /** Returns whether the candidate is turned down. */
  public boolean isRejected() {
    return sign < 0;
  }

  /** Returns whether it is turned down for doing harm, and not merely for doing no good. */
  public boolean isHarmful() {
    return sign == HARM;
  }

  /** Returns why, for a person. */
  public String reason() {
    return reason;
  }

  /** Returns about how many more tasks are needed, or 0. */
  public int tasksNeeded() {
    return tasksNeeded;
  }

  /** Returns the chance of a false acceptance that tonight's trial has used up. */
  public double errorSpent() {
    return errorSpent;
  }

  @Override
  public String toString() {
    return (sign > 0 ? "accepted: " : sign < 0 ? "rejected: " : "undecided: ") + reason;
  }
}
