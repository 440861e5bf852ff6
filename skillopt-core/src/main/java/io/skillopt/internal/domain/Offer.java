package io.skillopt.internal.domain;

import java.util.List;

/**
 * A lesson as a patch that the user could adopt.
 *
 * @param remarks what they should know besides, such as that it is already written down
 */
public record Offer(Lesson lesson, Patch patch, List<String> remarks) {}
