package io.skillopt.skills;

import java.util.LinkedHashMap;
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

  Map<String, Object> data(String shownMessage) {
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("code", code);
    data.put("host", host == null ? "all" : host.id());
    data.put("drops", drops);
    data.put("line", line);
    data.put("message", shownMessage);
    return data;
  }

  String text() {
    return "line " + line + ": " + (host == null ? "" : host.title + ": ") + message;
  }
}
