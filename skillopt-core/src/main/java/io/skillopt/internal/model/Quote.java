package io.skillopt.internal.model;

import java.time.Instant;

/** The user's own words of correction, redacted, and the request they answered. */
public record Quote(String sessionId, Instant time, String request, String words) {}
