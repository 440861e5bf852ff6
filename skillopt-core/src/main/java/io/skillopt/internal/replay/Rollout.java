package io.skillopt.internal.replay;

import io.skillopt.internal.judge.Score;
import io.skillopt.internal.model.Task;

/**
 * One judged attempt.
 *
 * @param value the score by {@code gate_metric}
 */
public record Rollout(Task task, String answer, Score score, double value) {}
