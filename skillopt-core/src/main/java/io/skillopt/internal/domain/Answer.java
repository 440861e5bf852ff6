package io.skillopt.internal.domain;

import java.util.List;

/** What an attempt at a task gave. */
public record Answer(Task task, String text, List<String> toolCalls) {}
