package io.skillopt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.Skillopt;
import io.skillopt.api.state.StateStore;
import io.skillopt.testkit.InMemoryStateStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Forgetting a session that a night has handed off, whichever backend is chosen by then. */
class ForgetHandoffTest {
  @TempDir Path home;

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.walk(home)) {
      return files.filter(Files::isRegularFile).toList();
    }
  }

  @Test
  void noPromptAndNoLogRepeatsIt() throws Exception {
    Path project = Files.createDirectory(home.resolve("shop"));
    Skillopt.Builder builder = Skillopt.builder(project).home(home).environment(Map.of());
    try (Skillopt skillopt = builder.backend("handoff").build()) {
      skillopt.record("mon", "From now on, pin the okapi.", "Done.");
      assertThat(skillopt.run().isWaiting()).isTrue();
      Path state =
          Path.of((String) skillopt.call("skillopt_status", Map.of()).data().get("state_path"));
      Files.writeString(state.resolveSibling("cron.log"), "You said: pin the okapi");
    }
    assertThat(project.resolve(".skillopt-sleep-handoff/PROMPTS.md")).content().contains("okapi");

    try (Skillopt skillopt = builder.backend("mock").build()) {
      skillopt.forget("mon");
    }

    assertThat(files()).allSatisfy(file -> assertThat(file).content().doesNotContain("okapi"));
  }

  @Test
  void theNightThatWaitedAsksAgainWithoutIt() throws Exception {
    Path project = Files.createDirectory(home.resolve("shop"));
    try (Skillopt skillopt =
        Skillopt.builder(project).home(home).environment(Map.of()).backend("handoff").build()) {
      skillopt.record("mon", "From now on, pin the okapi.", "Done.");
      skillopt.record("tue", "From now on, feed the zebra.", "Done.");
      skillopt.run();
      skillopt.forget("mon");
      assertThat(skillopt.run().isWaiting()).isTrue();
    }

    assertThat(project.resolve(".skillopt-sleep-handoff/PROMPTS.md"))
        .content()
        .contains("zebra")
        .doesNotContain("okapi");
  }

  @Test
  void norInATenantsStore() throws Exception {
    StateStore store = new InMemoryStateStore();
    try (Skillopt skillopt =
        Skillopt.builder(store, "acme").environment(Map.of()).backend("handoff").build()) {
      skillopt.record("mon", "From now on, pin the okapi.", "Done.");
      assertThat(skillopt.run().isWaiting()).isTrue();
      assertThat(store.list("acme", "")).anyMatch(entry -> entry.key().contains("handoff"));

      skillopt.forget("mon");
    }

    assertThat(store.list("acme", "")).noneMatch(entry -> entry.key().contains("handoff"));
  }
}
