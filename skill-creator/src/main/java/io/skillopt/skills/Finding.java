package io.skillopt.skills;

import io.skillopt.support.Json;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Something that leaves a skill valid but may hurt it.
 *
 * @param host the host concerned, or null for all
 * @param drops whether that host refuses the skill, and does not merely cut it
 * @param line the line in the skill's file
 */
record Finding(String code, @Nullable SkillHost host, boolean drops, int line, String message) {
  static Finding general(String code, int line, String message) {
    return new Finding(code, null, false, line, message);
  }

  Map<String, @Nullable Object> data(String shownMessage) {
    String id = host == null ? "all" : host.id();
    return Json.object(
        "code", code, "host", id, "drops", drops, "line", line, "message", shownMessage);
  }

  String text() {
    return "line " + line + ": " + (host == null ? "" : host.title + ": ") + message;
  }
}
