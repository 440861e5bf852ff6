package io.skillopt.internal.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Operation;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Nights;
import io.skillopt.internal.mine.History;
import io.skillopt.internal.peer.TasksFile;
import io.skillopt.support.Json;
import io.skillopt.support.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HarvestCommandTest {
  @TempDir Path folder;
  private History history;
  private Host host;
  private Operation harvest;

  @BeforeEach
  void start() throws IOException {
    history = new History(folder).set("max_tasks", 18).set("max_sessions", 100);
    history.installs(IntStream.range(0, 6).mapToObj(i -> "lib" + i).toArray(String[]::new));
    history.session("Add zod", "I ran npm install zod", "No, use pnpm.", "Ok.");
    history.session("Install helmet", "I ran npm install helmet", "We use pnpm here.", "Ok.");
    history.session("Log the order", "Done.", "Never log card numbers.", "Ok.");
    for (int i = 0; i < 15; i++) {
      history.session("Explain the topic w" + i, "It is simple.");
    }
    host = history.host();
    harvest = HarvestCommand.all(host).get(0);
  }

  @AfterEach
  void close() {
    host.close();
  }

  @Test
  void anExportIsUnreviewedAndGivesTheStudiesOfANight() throws Exception {
    Node json = new Node(harvest.call(Map.of("output", "tasks.json")).data());
    Path file = history.project.resolve("tasks.json");

    assertThat(json.get("output").text()).isEqualTo(file.toString());
    assertThat(json.get("tasks").items()).hasSize(18);
    assertThat(json.get("tasks").items().get(0).get("outcome").text()).isEqualTo("fail");
    assertThat(host.stateDir()).doesNotExist();
    assertThat(new Nights(host).tasks(file).reviewed()).isFalse();
    assertThat(history.plan(new Nights(host).tasks(file).requests(), Optional.empty()))
        .hasSize(2)
        .isEqualTo(history.plan());
  }

  @Test
  void aReviewersEditOfTheReferenceBecomesTheLesson() throws Exception {
    harvest.call(Map.of("output", "tasks.json"));
    Path file = history.project.resolve("tasks.json");
    Files.writeString(
        file,
        Files.readString(file)
            .replace("\"reference\": \"Use pnpm.", "\"reference\": \"Run pnpm add."));

    assertThat(
            history.plan(new Nights(host).tasks(file).requests(), Optional.empty()).get(0).lesson())
        .isEqualTo("Run pnpm add.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "../out.json",
        "~/out.json",
        "link/out.json",
        "dangling.json",
        "package.json",
        "reviewed.json",
        "AGENTS.md",
        ".mcp.json",
        ".claude/settings.json",
        ".skillopt-sleep/config.json",
        "."
      })
  void aModelCannotWriteOutsideOrOverOtherFiles(String output) throws Exception {
    Files.createSymbolicLink(history.project.resolve("link"), folder);
    Files.createSymbolicLink(history.project.resolve("dangling.json"), folder.resolve("out.json"));
    Files.writeString(history.project.resolve("package.json"), "{}");
    Files.writeString(
        history.project.resolve("reviewed.json"),
        Json.compact(Json.object("format", TasksFile.FORMAT, "reviewed", true)));

    assertThatThrownBy(() -> harvest.call(Map.of("output", output)))
        .isInstanceOf(SkilloptException.class);
    assertThat(folder.resolve("out.json")).doesNotExist();
    assertThat(history.project.resolve("package.json")).hasContent("{}");
  }

  @Test
  void aModelMayReplaceAnExportAndAnOperatorMayWriteAnywhere() throws Exception {
    harvest.call(Map.of("output", "review/tasks.json"));
    harvest.call(Map.of("output", "review/tasks.json", "maxTasks", 1));
    harvest.callAsOperator(Map.of("output", "../out.txt"));

    assertThat(
            Json.parse(Files.readString(history.project.resolve("review/tasks.json")))
                .get("tasks")
                .items())
        .hasSize(1);
    assertThat(Files.getPosixFilePermissions(folder.resolve("out.txt")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }
}
