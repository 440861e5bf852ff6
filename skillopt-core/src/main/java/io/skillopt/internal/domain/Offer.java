package io.skillopt.internal.domain;

import java.util.List;

/**
 * A lesson as a patch that the user could adopt.
 *
 * @param patches its own, and then one with the same id for each other file that holds the rule
 *     which it reverses
 * @param remarks what they should know besides, such as that it is already written down
 * @param untried why the gate must leave it to a person, or empty text
 */
public record Offer(Lesson lesson, List<Patch> patches, List<String> remarks, String untried) {
  public Offer(Lesson lesson, Patch patch, List<String> remarks, String untried) {
    this(lesson, List.of(patch), remarks, untried);
  }

  public Patch patch() {
    return patches.get(0);
  }

  public Offer leftToAPerson(String why) {
    return new Offer(lesson, patches, remarks, why);
  }

  public Offer with(List<Patch> others) {
    return new Offer(lesson, others, remarks, untried);
  }
}
