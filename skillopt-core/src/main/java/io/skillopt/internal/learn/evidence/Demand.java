package io.skillopt.internal.learn.evidence;

import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.Patch;
import java.util.List;

/**
 * What a trial of a lesson would take.
 *
 * @param draft the candidate; empty if reflection is to write one
 * @param heldOut the fewest held-out requests that would make the trial worth its calls
 * @param evenWithout whether it is to be studied without them, to have it worded
 */
public record Demand(Lesson lesson, List<Patch> draft, int heldOut, boolean evenWithout) {}
