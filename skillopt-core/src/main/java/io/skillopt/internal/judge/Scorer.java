package io.skillopt.internal.judge;

import java.util.Optional;

/** An embedder's own judge, which takes the place of the built-in ones. */
@FunctionalInterface
public interface Scorer {
  /** Returns the score, or none if the criterion does not apply or could not be checked. */
  Optional<Score> score(Answer answer) throws InterruptedException;
}
