package io.skillopt;

import io.skillopt.api.operation.Result;
import io.skillopt.api.source.Turn;
import io.skillopt.support.Json;
import io.skillopt.support.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * A project whose history the test records, a minute a turn, and whose nights run on a scripted
 * model.
 */
abstract class WithRecordedTurns {
  final ScriptedModel model = new ScriptedModel();
  final Map<String, Object> settings = new HashMap<>();
  Path home;
  Path project;
  Instant now = Instant.parse("2026-03-01T09:00:00Z");

  @BeforeEach
  void createProject(@TempDir Path folder) throws IOException {
    home = folder.toRealPath();
    project = Files.createDirectories(home.resolve("shop"));
  }

  Skillopt.Builder builder() {
    Skillopt.Builder builder =
        Skillopt.builder(project)
            .home(home)
            .environment(Map.of())
            .clock(Clock.fixed(now, ZoneOffset.UTC))
            .backend(model);
    settings.forEach(builder::setting);
    return builder;
  }

  Skillopt skillopt() {
    return builder().build();
  }

  void say(String session, String... prompts) throws IOException {
    try (Skillopt skillopt = skillopt()) {
      for (String prompt : prompts) {
        now = now.plusSeconds(60);
        skillopt.record(session, Turn.builder(now).prompt(prompt).answer("Done with it.").build());
      }
    }
  }

  /** Runs a night, and leaves its requests alone in the model's list. */
  NightResult night() throws Exception {
    model.requests.clear();
    now = now.plusSeconds(60);
    try (Skillopt skillopt = skillopt()) {
      return skillopt.run();
    }
  }

  /** Runs a command, with arguments given as alternating names and values. */
  Result run(String command, Object... arguments) throws Exception {
    try (Skillopt skillopt = skillopt()) {
      return skillopt.call("skillopt_" + command, Json.object(arguments));
    }
  }

  List<Node> listed() throws Exception {
    return new Node(run("lessons").data()).get("lessons").items();
  }

  List<String> pending() throws Exception {
    return new Node(run("status").data()).get("pending").items(rule -> rule.get("content").text());
  }
}
