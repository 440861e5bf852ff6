package io.skillopt;

import io.skillopt.internal.domain.Score;
import java.util.Optional;

/** A {@link Judge}'s opinion of one answer. */
public final class Mark {
  private final Optional<Score> score;

  private Mark(Optional<Score> score) {
    this.score = score;
  }

  /** Returns a score from 0 to 1, of which 0.8 passes. Reflection reads the reason. */
  public static Mark of(double score, String reason) {
    if (!(score >= 0 && score <= 1)) {
      throw new IllegalArgumentException("a score runs from 0 to 1, not " + score);
    }
    return new Mark(Optional.of(Score.marked(score, reason)));
  }

  /** Says that the criterion has no bearing on this task, which is no score. */
  public static Mark notApplicable() {
    return new Mark(Optional.empty());
  }

  Optional<Score> score() {
    return score;
  }
}
