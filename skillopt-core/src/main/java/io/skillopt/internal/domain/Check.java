package io.skillopt.internal.domain;

/** One operator of a rule judge. The argument is text, also for a bound, and may be empty. */
public record Check(String op, String arg) {}
