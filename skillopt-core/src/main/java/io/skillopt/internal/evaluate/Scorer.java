package io.skillopt.internal.evaluate;

import io.skillopt.internal.domain.Answer;
import io.skillopt.internal.domain.Score;
import java.util.Optional;

/** An embedder's own judge, which takes the place of the built-in ones. */
public interface Scorer {
  /**
   * Returns the score, or none if the criterion does not apply.
   *
   * @throws Exception if it could not be checked
   */
  Optional<Score> score(Answer answer) throws Exception;

  /** Returns what tells it from every other judge. A verdict counts only while this stays. */
  String identity();
}
