package io.skillopt.internal.domain;

import java.util.List;

/**
 * A lesson as a patch that the user could adopt.
 *
 * @param remarks what they should know besides, such as that it is already written down
 * @param conflicts whether a line that says otherwise would stay, which only a person can settle
 */
public record Offer(Lesson lesson, Patch patch, List<String> remarks, boolean conflicts) {
  public Offer with(Patch other) {
    return new Offer(lesson, other, remarks, conflicts);
  }
}
