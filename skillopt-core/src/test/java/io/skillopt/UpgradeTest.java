package io.skillopt;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Hosts;
import io.skillopt.support.AtomicFiles;
import io.skillopt.support.Json;
import io.skillopt.support.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The state that release 0.1.0 left after three nights on a scripted model: one rule adopted, one
 * rejected, one proven and one undecided. Never edit those files.
 */
class UpgradeTest {
  @TempDir Path folder;
  private Path project;
  private Skillopt skillopt;
  private final ScriptedModel model = new ScriptedModel();

  @BeforeEach
  void restore() throws Exception {
    Path release = Path.of(getClass().getResource("formats/release-1").toURI());
    project = Files.createDirectories(folder.toRealPath().resolve("shop"));
    Files.copy(release.resolve("instructions.md"), project.resolve("CLAUDE.md"));
    copy(release.resolve("staging"), project.resolve(".skillopt-sleep/staging"), text -> text);
    try (Host host = Hosts.builder().home(folder).workingDirectory(project).build()) {
      copy(
          release.resolve("state"),
          host.stateDir(),
          text -> text.replace("/home/dev/shop", project.toString()));
    }
    skillopt =
        Skillopt.builder(project)
            .home(folder)
            .environment(Map.of())
            .backend(model)
            .setting("target_memory_path", "CLAUDE.md")
            .build();
  }

  @AfterEach
  void close() {
    skillopt.close();
  }

  private static void copy(Path from, Path to, UnaryOperator<String> change) throws IOException {
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        AtomicFiles.write(
            to.resolve(from.relativize(file).toString()), change.apply(Files.readString(file)));
      }
    }
  }

  private Node call(String command) throws Exception {
    return new Node(skillopt.call("skillopt_" + command, Map.of()).data());
  }

  private List<String> pending() throws Exception {
    return call("status").get("pending").items(rule -> rule.get("content").text());
  }

  @Test
  void itsRulesLessonsAndHistoryOpenWhole() throws Exception {
    assertThat(pending())
        .containsExactly("Use pytest for tests work.", "Use structlog for logging work.");
    assertThat(call("status").get("night").integer()).isEqualTo(3);
    assertThat(call("lessons").get("lessons").items()).hasSize(4);
    assertThat(call("history").get("history").items(event -> event.get("action").text()))
        .containsExactly("adopt", "reject");
    assertThat(skillopt.call("skillopt_why", Map.of("rule", "r42e7d5d")).text())
        .contains("adopted", "better on 7 of 7", "use pnpm, never npm");
    assertThat(skillopt.call("skillopt_why", Map.of("rule", "re414473")).text())
        .contains("refused");

    skillopt.adopt();
    assertThat(skillopt.instructions())
        .contains("Use pnpm", "Use pytest")
        .doesNotContain("structlog");
    call("rollback");
    call("rollback");
    assertThat(project.resolve("CLAUDE.md")).hasContent("# Shop");
  }

  @Test
  void aModelTakesOverItsLessonsButForTheRefusedAndTheProven() throws Exception {
    model.miner =
        request ->
            ScriptedModel.lessons(
                ScriptedModel.lesson(request, "Test with pytest.", "use pytest"),
                ScriptedModel.lesson(request, "Install with pnpm.", "use pnpm, never npm"),
                ScriptedModel.lesson(request, "Log with structlog.", "use structlog"));
    skillopt.run();

    assertThat(call("lessons").get("lessons").items(lesson -> lesson.get("rule").text()))
        .containsExactlyInAnyOrder(
            "Always add a signoff line to every commit.",
            "We use pytest here, never unittest.",
            "Install with pnpm.",
            "Log with structlog.");
    assertThat(model.mining().get(0).part("KNOWN")).contains("signoff", "pytest");
    assertThat(pending()).containsExactly("Use pytest for tests work.", "Log with structlog.");
    skillopt.run();
    assertThat(model.mining()).hasSize(1);
  }

  /** Rewrites its ledger and its instructions as its own {@code rollback} did. */
  private void rollBackAsThatReleaseDid() throws Exception {
    Path file = Path.of(call("status").get("state_path").text()).resolveSibling("ledger.json");
    Node stored = Json.parse(Files.readString(file));
    Map<String, Object> ledger = new LinkedHashMap<>(stored.fields());
    Node adoption = stored.get("events").items().get(0);
    Map<String, Object> rollback = new LinkedHashMap<>(adoption.fields());
    rollback.putAll(
        Map.of("number", 3, "action", "rollback", "undoes", 1, "time", "2026-12-29T16:40:00Z"));
    ledger.put(
        "events",
        Stream.concat(stored.get("events").items().stream(), Stream.of(rollback)).toList());
    ledger.put(
        "pending",
        Stream.concat(
                stored.get("pending").items().stream(), adoption.get("rules").items().stream())
            .toList());
    Files.writeString(file, Json.pretty(ledger));
    Files.writeString(project.resolve("CLAUDE.md"), "# Shop\n");
  }

  @Test
  void aRuleThatItRolledBackWaitsAsItWasAndIsNotOfferedAnew() throws Exception {
    rollBackAsThatReleaseDid();
    model.miner =
        request ->
            ScriptedModel.lessons(
                ScriptedModel.lesson(request, "Install with pnpm.", "use pnpm, never npm"));

    for (int night = 0; night < 2; night++) {
      NightResult result = skillopt.run();
      assertThat(result.acceptedRules().values()).noneMatch(rule -> rule.contains("pnpm"));
      assertThat(result.undecidedRules().values()).noneMatch(rule -> rule.contains("pnpm"));
      assertThat(pending())
          .filteredOn(rule -> rule.contains("pnpm"))
          .containsExactly("Use pnpm for package work.");
    }
    assertThat(skillopt.call("skillopt_why", Map.of("rule", "r42e7d5d")).text())
        .contains("rolled back");
  }
}
