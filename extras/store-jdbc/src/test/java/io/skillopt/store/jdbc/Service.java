package io.skillopt.store.jdbc;

import io.skillopt.Skillopt;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.api.state.StateStore;
import io.skillopt.support.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A service whose tenants ask for one rule, on a model that finds it, follows it and judges fairly.
 */
final class Service {
  static final String RULE = "Pin every version.";
  private static final String WISH = "pin versions";

  private Service() {}

  static Skillopt.Builder tenant(StateStore store, String name) {
    return Skillopt.builder(store, name).environment(Map.of()).backend(Service::answer);
  }

  /** Records nine turns in eight sessions, enough to prove the rule. */
  static void chat(Skillopt skillopt) throws IOException {
    skillopt.record("wording", "Install the zebra one", "Done.");
    skillopt.record("wording", "always " + WISH, "Done.");
    for (int i = 0; i < 7; i++) {
      skillopt.record("s" + i, "Install lib" + i + " for part" + i, "Done.");
    }
  }

  static Reply answer(Request request) {
    return Reply.of(
        switch (request.purpose()) {
          case Request.MINE ->
              Json.compact(
                  request.part("CONVERSATION").isEmpty() ? tasks(request) : lessons(request));
          case Request.ATTEMPT -> "I follow: " + request.part("MEMORY") + request.part("SKILL");
          case Request.JUDGE ->
              Json.compact(
                  Map.of(
                      "score",
                      request.part("RESPONSE").contains(request.part("CRITERION")) ? 1 : 0));
          default -> "[]";
        });
  }

  private static Object lessons(Request request) {
    List<?> quotes =
        request
            .part("CONVERSATION")
            .lines()
            .filter(line -> line.startsWith("[") && line.contains(WISH))
            .map(
                line ->
                    Map.of(
                        "message",
                        Integer.valueOf(line.substring(1, line.indexOf(']'))),
                        "text",
                        WISH))
            .toList();
    return Map.of(
        "lessons", quotes.isEmpty() ? List.of() : List.of(Map.of("rule", RULE, "quotes", quotes)));
  }

  private static Object tasks(Request request) {
    List<String> numbers =
        request
            .part("REQUESTS")
            .lines()
            .filter(line -> line.matches("\\d+\\. .*Install.*"))
            .map(line -> line.substring(0, line.indexOf('.')))
            .toList();
    return request
        .part("LESSONS")
        .lines()
        .collect(Collectors.toMap(line -> line.substring(0, line.indexOf(':')), line -> numbers));
  }
}
