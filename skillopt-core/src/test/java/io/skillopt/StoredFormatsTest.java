package io.skillopt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.api.redact.Redactor;
import io.skillopt.api.source.Feedback;
import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Turn;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Hosts;
import io.skillopt.internal.commands.Catalog;
import io.skillopt.internal.llm.ChosenBackend;
import io.skillopt.internal.llm.ModelCalls;
import io.skillopt.internal.settings.CallOptions;
import io.skillopt.internal.store.RecordedSessions;
import io.skillopt.support.AtomicFiles;
import io.skillopt.support.Node;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files as release 0.1.0 stored them. They must open in every later one, so never edit them. */
class StoredFormatsTest {
  @TempDir Path home;

  private Host hostWith(String... samplesAndPlaces) throws IOException {
    Host host =
        Hosts.builder()
            .home(home)
            .workingDirectory(home)
            .backend(request -> Reply.of("a new answer"))
            .source("none", harvest -> {})
            .clock(Clock.fixed(Instant.parse("2026-12-26T00:00:00Z"), ZoneOffset.UTC))
            .build();
    for (int i = 0; i < samplesAndPlaces.length; i += 2) {
      try (InputStream sample = getClass().getResourceAsStream("formats/" + samplesAndPlaces[i])) {
        AtomicFiles.write(host.stateDir().resolve(samplesAndPlaces[i + 1]), sample.readAllBytes());
      }
    }
    return host;
  }

  private static Node call(Host host, String name, Map<String, ?> arguments) throws Exception {
    return new Node(
        Catalog.all(host).stream()
            .filter(each -> each.name().equals(name))
            .findFirst()
            .orElseThrow()
            .call(arguments)
            .data());
  }

  @Test
  void nightsAndTheSchedule() throws Exception {
    try (Host host =
        hostWith(
            "nights-v1.json",
            "nights.json",
            "schedule-v1.json",
            "schedule.json",
            "last-run-v1.json",
            "last-run.json")) {
      Node status = call(host, "skillopt_status", Map.of());
      assertThat(status.get("history_tail").items().get(0).get("n_tasks").number()).isEqualTo(21);
      assertThat(status.get("schedule").get("last_run").get("failed").flag()).isTrue();
    }
  }

  @Test
  void trials() throws Exception {
    try (Host host = hostWith("trials-v1.json", "trials.json")) {
      Node why = call(host, "skillopt_why", Map.of("rule", "r74eba31"));
      assertThat(why.get("rule").get("content").text()).startsWith("金额");
      assertThat(why.get("task_deltas").items()).isNotEmpty();
      assertThat(why.get("sessions").items()).hasSize(1);
    }
  }

  @Test
  void theCallCache() throws Exception {
    try (Host host = hostWith("calls-v1.jsonl", "calls.jsonl")) {
      ChosenBackend stated = new ChosenBackend("custom", "", host.target().backend(), "");
      Request request = Request.builder("test", Redactor.standard().redact("question")).build();
      assertThat(
              new ModelCalls(
                      host.workspace(),
                      CallOptions.of(host.context()),
                      host.state(),
                      stated,
                      stated)
                  .target()
                  .ask("test", List.of(request))
                  .get(0)
                  .map(Reply::text))
          .hasValue("a paid answer");
    }
  }

  @Test
  void aRecordedSession() throws Exception {
    try (Host host = hostWith("session-v1.jsonl", "recorded/one.jsonl")) {
      List<SessionDigest> sessions = new ArrayList<>();
      new RecordedSessions(host.workspace(), host.state())
          .harvest(Harvest.builder(sessions::add, warning -> {}).build());
      Turn turn = sessions.get(0).turns().get(0);
      assertThat(turn.prompts()).containsExactly("Install zod");
      assertThat(turn.feedback()).singleElement().matches(Feedback::isNegative);
    }
  }

  @Test
  void aCorruptFileIsSetAsideAndALaterOneIsLeftAlone() throws Exception {
    try (Host host = hostWith()) {
      Path nights = host.stateDir().resolve("nights.json");
      AtomicFiles.write(nights, "{\"format\": \"skillopt.nights\", \"version\": 2}");
      assertThatThrownBy(() -> call(host, "skillopt_status", Map.of()))
          .hasMessageContaining("later skillopt");
      AtomicFiles.write(nights, "{\"format\": \"skillopt.ni");
      assertThat(call(host, "skillopt_status", Map.of()).get("night").number()).isEqualTo(0);
      assertThat(host.stateDir()).isDirectoryContaining("glob:**/nights.json.corrupt-*");
    }
  }
}
