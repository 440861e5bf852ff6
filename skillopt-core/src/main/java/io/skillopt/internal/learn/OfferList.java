package io.skillopt.internal.learn;

import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.domain.Trial;
import io.skillopt.internal.store.RuleBook;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps the list that the user reads short. What is left off stays a lesson, and may come later.
 */
public final class OfferList {
  private static final int MOST_UNPROVEN = 20;

  private OfferList() {}

  /** Leaves out, of the unproven offers, those that have lapsed and all but the best. */
  public static List<Trial> shortened(List<Trial> trials, RuleBook rules) {
    List<Trial> listed = new ArrayList<>();
    int room = MOST_UNPROVEN;
    for (Trial trial : trials) {
      if (trial.isKept() || trial.quotes().isEmpty() || (!hasLapsed(trial, rules) && room-- > 0)) {
        listed.add(trial);
      }
    }
    return listed;
  }

  private static boolean hasLapsed(Trial trial, RuleBook rules) {
    List<Rule> own = rules.ofLesson(trial.studyId());
    Instant lastSaid = trial.quotes().get(trial.quotes().size() - 1).time();
    return own.stream()
        .filter(rule -> rule.state() != Rule.State.LIVE)
        .reduce((first, last) -> last)
        .filter(
            rule ->
                rule.state() == Rule.State.RETIRED
                    && trial.sessions() <= rule.said()
                    && !lastSaid.isAfter(rule.since()))
        .isPresent();
  }
}
