package io.skillopt.internal.judge;

import io.skillopt.internal.model.Task;
import java.util.List;

/** What an attempt at a task gave. */
public record Answer(Task task, String text, List<String> toolCalls) {}
