package io.skillopt.internal.report;

import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.domain.Trial;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What is known of an offer. No report blurs these, and they are listed in this order. */
public enum Standing {
  PROVEN("accepted", "accepted", "The gate proved these"),
  UNSCORED("kept unscored", "kept unscored", "Kept without a trial"),
  SAID("you said it", "offered on your words", "You said these; the gate has not proved them"),
  FAILED("it failed", "offered on failed calls", "The agent got these calls wrong"),
  UNDECIDED("undecided", "undecided", "The gate is undecided on these"),
  HARMFUL("harmful", "found harmful", "You said these, but the gate found harm"),
  REJECTED("rejected", "rejected", "The gate rejected these");

  private final String label;
  private final String counted;
  private final String heading;

  Standing(String label, String counted, String heading) {
    this.label = label;
    this.counted = counted;
    this.heading = heading;
  }

  public static Standing of(Trial trial) {
    return of(trial.outcome(), trial.sessions(), trial.studyId());
  }

  public static Standing of(Rule rule) {
    return of(rule.outcome(), rule.said(), rule.lesson());
  }

  private static Standing of(Trial.Outcome outcome, int said, String lesson) {
    return switch (outcome) {
      case ACCEPTED -> PROVEN;
      case UNGATED -> UNSCORED;
      case UNDECIDED -> Lesson.isFailure(lesson) ? FAILED : said > 0 ? SAID : UNDECIDED;
      case REJECTED -> said > 0 ? HARMFUL : REJECTED;
    };
  }

  /** Returns rules by their standing, and within one those said most often first. */
  public static Map<Standing, List<Rule>> group(List<Rule> rules) {
    return rules.stream()
        .sorted(Comparator.comparingInt(rule -> -rule.said()))
        .collect(Collectors.groupingBy(Standing::of, TreeMap::new, Collectors.toList()));
  }

  /** Returns "said once", "failed in 3 sessions" and the like. */
  public String often(int sessions) {
    return (this == FAILED ? "failed " : "said ") + Phrases.often(sessions);
  }

  public String label() {
    return label;
  }

  /** Returns what follows a number of rules. */
  String counted() {
    return counted;
  }

  public String heading() {
    return heading;
  }
}
