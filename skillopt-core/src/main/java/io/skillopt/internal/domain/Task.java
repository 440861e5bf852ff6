package io.skillopt.internal.domain;

import java.util.List;

/**
 * A request to replay, and how to judge the answer. All its text is redacted.
 *
 * @param context the turns before the request; never the correction
 * @param system replaces the replay's framing when not empty, and may hold {@code {skill_section}}
 * @param attempted what the agent answered at the time, or empty text
 * @param skillHint the user's skill that the session used, or empty text
 */
public record Task(
    String id,
    String intent,
    String context,
    String system,
    String attempted,
    Criterion criterion,
    List<String> tags,
    String skillHint) {

  public static Task of(String id, String intent, Criterion criterion) {
    return new Task(id, intent, "", "", "", criterion, List.of(), "");
  }

  public Task judgedBy(Criterion other) {
    return new Task(id, intent, context, system, attempted, other, tags, skillHint);
  }
}
