package io.skillopt.internal.domain;

import java.util.List;

/**
 * A lesson as a patch that the user could adopt.
 *
 * @param remarks what they should know besides, such as that it is already written down
 * @param untried why the gate must leave it to a person, or empty text
 */
public record Offer(Lesson lesson, Patch patch, List<String> remarks, String untried) {
  public Offer leftToAPerson(String why) {
    return new Offer(lesson, patch, remarks, why);
  }

  public Offer with(Patch other) {
    return new Offer(lesson, other, remarks, untried);
  }
}
