package io.skillopt.source.claude;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.Context;
import io.skillopt.api.source.AgentLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClaudeLayoutTest {
  @TempDir Path home;
  private Path project;

  @BeforeEach
  void createProject() throws IOException {
    project = Files.createDirectories(home.resolve("work/app"));
    Files.createDirectory(project.resolve(".git"));
  }

  @ParameterizedTest
  @CsvSource({
    "'', CLAUDE.md",
    "AGENTS.md, AGENTS.md",
    "../AGENTS.md, AGENTS.md",
    ".claude/AGENTS.md, .claude/AGENTS.md",
    "AGENTS.md .claude/rules/a.md, AGENTS.md",
    "AGENTS.md CLAUDE.md, CLAUDE.md",
    "AGENTS.md ../CLAUDE.md, CLAUDE.md",
    "AGENTS.md CLAUDE.local.md, CLAUDE.md",
    "AGENTS.md .claude/CLAUDE.md, .claude/CLAUDE.md",
    "AGENTS.md ../../.claude/CLAUDE.md, AGENTS.md"
  })
  void rulesGoWhereTheyAreReadAndSwitchNothingOff(String existing, String expected)
      throws IOException {
    for (String name : existing.isEmpty() ? new String[0] : existing.split(" ", -1)) {
      write(name, "Text.");
    }

    assertThat(layout().instructionFiles().get(0)).isEqualTo(project.resolve(expected));
    assertThat(objection(expected)).isEmpty();
    assertThat(layout().skillRoots())
        .containsExactly(project.resolve(".claude/skills"), home.resolve(".claude/skills"));
  }

  @Test
  void itNamesRulesLocalParentAndUserFiles() throws IOException {
    List<String> always =
        List.of(
            "CLAUDE.md",
            "CLAUDE.local.md",
            ".claude/rules/deep/a.md",
            "../CLAUDE.md",
            "../.claude/rules/b.md",
            "../../.claude/CLAUDE.md",
            "../../.claude/rules/c.md");
    for (String name : always) {
      write(name, "---\npaths: '**'\n---\nText.");
    }
    write("AGENTS.md", "Switched off.");
    Path some = write(".claude/rules/web.md", "\uFEFF---\r\npaths:\r\n\r\n  - web/**\r\n---\r\n");

    assertThat(loaded()).containsExactlyInAnyOrderElementsOf(always);
    assertThat(layout().conditionalFiles()).containsExactly(some);
    assertThat(layout().personalFile()).contains(home.resolve(".claude/CLAUDE.md"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void importsAreFollowedOutsideCodeAndComments(String lineEnd) throws IOException {
    for (String name : List.of("a.md", "b c.md", "d.md", "e.md", "no.md", ".env")) {
      write(name, "Text.");
    }
    write(
        "CLAUDE.md",
        """
        \uFEFF@a.md#top and **@b\\ c.md**, not `see @no.md `, me@no.md, @.env or @missing.md

            @no.md
        ````
        ```
        @no.md
        ````
        <!--
        @no.md
        -->
        - A list
            - goes on with @d.md.

        @./e.md
        """
            .replace("\n", lineEnd));

    assertThat(loaded()).containsExactly("CLAUDE.md", "a.md", "b c.md", "d.md", "e.md");
  }

  @Test
  void importsEndAfterFourHopsAndMayFormALoop() throws IOException {
    write("CLAUDE.md", "@docs/1.md");
    for (int i = 1; i <= 5; i++) {
      write("docs/" + i + ".md", "@../CLAUDE.md @" + (i + 1) + ".md");
    }

    assertThat(loaded())
        .containsExactly("CLAUDE.md", "docs/1.md", "docs/2.md", "docs/3.md", "docs/4.md");
  }

  @Test
  void onlyTheUsersOwnFilesReachOutsideTheirFolder() throws IOException {
    Path diary = write("../../private/diary.md", "Private.");
    write("../../style.md", "Mine.");
    write("../../.claude/CLAUDE.md", "@~/style.md @~/work/app/docs.md");
    write("docs.md", "@~/private/diary.md");
    write(".git/notes.md", "Private.");
    write(
        "CLAUDE.md",
        "@~/private/diary.md @../../private/diary.md @link.md @.git/notes.md @" + diary);
    write("../CLAUDE.md", "@../private/diary.md");
    Files.createSymbolicLink(project.resolve("link.md"), diary);
    Path rules = Files.createDirectories(project.resolve(".claude/rules"));
    Files.createSymbolicLink(rules.resolve("out"), diary.getParent());
    Files.createSymbolicLink(rules.resolve("loop"), rules);

    assertThat(loaded())
        .containsExactly(
            "CLAUDE.md", "../CLAUDE.md", "../../.claude/CLAUDE.md", "../../style.md", "docs.md");
  }

  @Test
  void aFoldersRulesGetAFileThatIsForThatFolderAlone() throws IOException {
    AgentLayout.FolderFile first = layout().folderFile(project.resolve("src/web")).orElseThrow();
    assertThat(first.path()).isEqualTo(project.resolve(".claude/rules/src.web.md"));
    assertThat(first.header()).isEqualTo("---\npaths:\n  - \"src/web/**\"\n---\n");

    write(".claude/rules/src.web.md", first.header() + "Text.");
    assertThat(layout().folderFile(project.resolve("src/web")).orElseThrow().path())
        .isEqualTo(first.path());

    write(".claude/rules/src.web.md", "---\npaths: [\"src/web/**\", lib/**]\n---\n");
    write(".claude/rules/src.web-2.md", "For every path.");
    assertThat(layout().folderFile(project.resolve("src/web")).orElseThrow().path())
        .hasFileName("src.web-3.md");
    assertThat(layout().folderFile(project.resolve("pages/[id]"))).isEmpty();
  }

  @Test
  void anAgentsFileThatIsSwitchedOffIsObjectedToUntilItIsImported() throws IOException {
    write("AGENTS.md", "Text.");
    Path above = write("../CLAUDE.md", "Text.");
    assertThat(objection("AGENTS.md")).get().asString().contains(above.toString());

    write("CLAUDE.md", "@AGENTS.md");
    assertThat(objection("AGENTS.md")).isEmpty();
  }

  @Test
  void aNewOrBlankClaudeFileThatWouldSwitchAnotherOffIsObjectedTo() throws IOException {
    Path agents = write(".claude/AGENTS.md", "Text.");
    write("CLAUDE.md", "\n");

    assertThat(objection("CLAUDE.md")).get().asString().contains(agents.toString());
    assertThat(objection("CLAUDE.local.md")).isPresent();
    assertThat(objection("../../.claude/CLAUDE.md")).isEmpty();
    assertThat(objection(".claude/rules/web.md")).isEmpty();
  }

  private Path write(String name, String text) throws IOException {
    Path file = project.resolve(name).normalize();
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  private AgentLayout layout() {
    return new ClaudeSourceProvider()
        .create(Context.builder(home, project).build())
        .layout(project);
  }

  private Optional<String> objection(String name) {
    return layout().limit().objection(project.resolve(name).normalize(), 100);
  }

  private List<String> loaded() {
    return layout().instructionFiles().stream()
        .filter(Files::exists)
        .map(file -> project.relativize(file).toString())
        .toList();
  }
}
