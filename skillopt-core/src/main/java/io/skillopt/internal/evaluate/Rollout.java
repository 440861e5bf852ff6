package io.skillopt.internal.evaluate;

import io.skillopt.internal.domain.Score;
import io.skillopt.internal.domain.Task;

/**
 * One judged attempt.
 *
 * @param value the score by {@code gate_metric}
 */
public record Rollout(Task task, String answer, Score score, double value) {}
