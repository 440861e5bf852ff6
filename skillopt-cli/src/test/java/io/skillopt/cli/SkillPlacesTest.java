package io.skillopt.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.Skillopt;
import io.skillopt.api.operation.Operation;
import io.skillopt.support.Json;
import io.skillopt.support.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The chosen source decides where the skill creator works. */
class SkillPlacesTest {
  @TempDir Path folder;
  private Sandbox sandbox;

  @BeforeEach
  void open() throws IOException {
    sandbox = new Sandbox(folder);
  }

  @Test
  void aChosenAgentGetsTheSkillAndSetsTheLimit() throws IOException {
    Sandbox.write(sandbox.project.resolve("memo.md"), "# Memo\n1. Draft it.\n2. Send it.\n");
    String skill = ".claude/skills/memo";

    sandbox.run("skill", "new", "--document", "memo.md", "--confirm", "--source", "claude");
    assertThat(sandbox.project.resolve(skill + "/SKILL.md")).exists();
    assertThat(sandbox.home.resolve(".dsh/skills")).doesNotExist();
    assertThat(
            sandbox
                .run("skill", "improve-description", skill, "--usage", "note", "--source", "claude")
                .out())
        .contains("what Claude Code shows");

    sandbox.run("skill", "new", "--document", "memo.md", "--confirm");
    assertThat(sandbox.home.resolve(".dsh/skills/memo/SKILL.md")).exists();
  }

  @Test
  void handoffDraftsASkillOnceItsPromptIsAnswered() throws IOException {
    String[] command = {
      "skill", "new", "Tag the commit, push the tag", "--backend", "handoff", "--json"
    };
    Node first = sandbox.run(command).json();
    assertThat(first.get("method").text()).isEqualTo("offline");
    assertThat(first.get("notes").items().get(0).text()).contains("PROMPTS.md");

    Node waiting =
        Json.parse(
            Files.readAllBytes(sandbox.project.resolve(".skillopt-sleep-handoff/pending.json")));
    Sandbox.write(
        Path.of(waiting.get("pending").items().get(0).get("answer_file").text()),
        "{\"steps\": [\"Tag the commit\", \"Push the tag\"]}");

    assertThat(sandbox.run(command).json().get("method").text()).isEqualTo("model");
  }

  @Test
  void aTypedPathStartsInTheSubFolderThatOneWorksIn() throws IOException {
    Sandbox.write(sandbox.project.resolve(".git/HEAD"), "ref: refs/heads/main\n");
    Path skill = sandbox.project.resolve("skills/memo");
    Sandbox.write(
        skill.resolve("SKILL.md"),
        "---\nname: memo\ndescription: Sends a memo. Use when asked for one.\n---\n1. Send it.\n");
    sandbox.workingDirectory = skill;

    assertThat(sandbox.run("skill", "validate", ".").exit()).isZero();
    assertThat(sandbox.run("skill", "validate", "skills/memo", "--project", "../..").exit())
        .isZero();
  }

  @Test
  void embeddedInstancesWithOneHomeShareNoSkill() throws Exception {
    Path other = Files.createDirectory(folder.resolve("other"));
    Path installed = sandbox.home.resolve(".dsh/skills/memo");
    Sandbox.write(installed.resolve("SKILL.md"), "---\nname: memo\ndescription: x\n---\nDraft.\n");

    try (Skillopt first = embedded(sandbox.project);
        Skillopt second = embedded(other)) {
      tool(first, "skill_new").call(Map.of("goal", "Tag it", "name", "tag", "confirm", true));
      Path made = sandbox.project.resolve(".agents/skills/tag");

      assertThat(tool(first, "skill_validate").call(Map.of("path", made.toString())).exitCode())
          .isZero();
      for (Path skill : new Path[] {made, installed}) {
        assertThatThrownBy(
                () -> tool(second, "skill_package").call(Map.of("path", skill.toString())))
            .hasMessageContaining("outside the project");
      }
    }
  }

  private Skillopt embedded(Path project) {
    return Skillopt.builder(project).home(sandbox.home).environment(sandbox.environment).build();
  }

  private static Operation tool(Skillopt skillopt, String name) {
    return skillopt.operations().stream()
        .filter(operation -> operation.name().equals(name))
        .findFirst()
        .orElseThrow();
  }
}
