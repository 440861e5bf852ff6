package io.skillopt.internal.domain;

import java.time.Instant;

/** One night in a project's history. {@code staging} is empty text when nothing was staged. */
public record NightSummary(
    int night,
    Instant time,
    boolean accepted,
    boolean simulated,
    double baseline,
    double candidate,
    int tasks,
    long tokens,
    String staging,
    String failure,
    String backend) {}
