package io.skillopt.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.Skillopt;
import io.skillopt.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A model's call stays in the project that the operator gave. */
class ToolBoundsTest {
  private static final String SKILL =
      "---\nname: memo\ndescription: Drafts memos\n---\n\nDraft it.\n";

  @TempDir Path folder;
  private Sandbox sandbox;
  private Path other;

  @BeforeEach
  void createAnotherProject() throws IOException {
    sandbox = new Sandbox(folder);
    other = folder.resolve("client");
    Sandbox.write(other.resolve("memo/SKILL.md"), SKILL);
    Files.createSymbolicLink(sandbox.project.resolve("exit"), other);
    Sandbox.write(
        sandbox.home.resolve(".claude/projects/-client/s1.jsonl"),
        line("user", "Draft the layoff memo for the board") + line("assistant", "Here it is."));
  }

  private String line(String role, String text) {
    Object message = Map.of("role", role, "content", List.of(Map.of("type", "text", "text", text)));
    return Json.compact(
            Map.of(
                "type",
                role,
                "sessionId",
                "s1",
                "uuid",
                role,
                "cwd",
                other.toString(),
                "timestamp",
                Instant.now().minusSeconds(3600).toString(),
                "message",
                message))
        + "\n";
  }

  private Sandbox.Outcome call(String tool, Map<String, ?> arguments, String... flags) {
    return sandbox.pipe(
        Json.compact(arguments),
        Stream.concat(Stream.of("call", tool), Stream.of(flags)).toArray(String[]::new));
  }

  private static void assertOutside(Sandbox.Outcome outcome) {
    assertThat(outcome.exit()).isEqualTo(2);
    assertThat(outcome.err()).contains("outside the project", "tool_projects");
    assertThat(outcome.out()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"../client", "..", "~", "exit", "exit/memo", "../absent"})
  void aModelCannotChooseAnotherProject(String project) {
    assertOutside(call("skillopt_harvest", Map.of("project", project, "output", "out.json")));
    assertThat(other.resolve("out.json")).doesNotExist();
  }

  @Test
  void noToolTakesAnotherProject() throws IOException {
    List<String> tools =
        sandbox.run("tools").json().get("tools").items(tool -> tool.get("name").text());

    assertThat(tools)
        .contains("skillopt_run", "memory_read", "skill_new")
        .allSatisfy(tool -> assertOutside(call(tool, Map.of("project", other.toString()))));
  }

  @Test
  void theOperatorsProjectReplacesTheWorkingFolder() {
    String[] pinned = {"--project", other.toString()};

    assertThat(call("skillopt_harvest", Map.of("project", "."), pinned).out()).contains("layoff");
    assertOutside(call("skillopt_status", Map.of("project", sandbox.project.toString()), pinned));
  }

  @Test
  void onlyTheUserCanListMoreProjects() throws IOException {
    String config = Json.compact(Map.of("tool_projects", List.of(other.toString())));
    Map<String, String> arguments = Map.of("project", other.toString(), "output", "out.json");

    Sandbox.write(sandbox.project.resolve(".skillopt-sleep/config.json"), config);
    assertOutside(call("skillopt_harvest", arguments));

    Sandbox.write(sandbox.home.resolve(".skillopt-sleep/config.json"), config);
    assertThat(call("skillopt_harvest", arguments).out()).contains("layoff");
    assertThat(other.resolve("out.json")).exists();
    assertThat(call("skill_validate", Map.of("path", "exit/memo")).exit()).isZero();
    assertOutside(call("skillopt_harvest", Map.of("project", "..")));
  }

  @Test
  void aListedFolderMustBeAbsolute() {
    assertThat(call("skillopt_status", Map.of("project", ".."), "--tool-projects", "..").err())
        .contains("tool_projects takes absolute folders");
  }

  @Test
  void aFolderOfTheProjectIsAProjectUnlessItIsHidden() throws IOException {
    Files.createDirectory(sandbox.project.resolve("web"));
    Files.createDirectory(sandbox.project.resolve(".vscode"));

    call("skillopt_harvest", Map.of("project", "web", "output", "tasks.json"));
    call("skillopt_harvest", Map.of("project", ".vscode", "output", "tasks.json"));

    assertThat(sandbox.project.resolve("web/tasks.json")).exists();
    assertThat(sandbox.project.resolve(".vscode")).isEmptyDirectory();
  }

  @Test
  void anEmbeddersOperationsKeepTheirPathsInTheProject() throws IOException {
    Map<String, Map<String, ?>> calls =
        Map.of(
            "skillopt_harvest", Map.of("output", "exit/out.json"),
            "skill_new", Map.of("goal", "Draft memos", "document", "exit/memo/SKILL.md"),
            "skill_validate", Map.of("path", "exit/memo"),
            "skill_package", Map.of("path", "exit/memo"),
            "skill_improve_description", Map.of("path", "exit/memo", "usage", "write a note"));

    try (Skillopt skillopt =
        Skillopt.builder(sandbox.project).environment(sandbox.environment).build()) {
      assertThat(skillopt.operations())
          .filteredOn(operation -> calls.containsKey(operation.name()))
          .hasSize(calls.size())
          .allSatisfy(
              operation ->
                  assertThatThrownBy(() -> operation.call(calls.get(operation.name())))
                      .hasMessageContaining("outside the project"));
    }
  }
}
