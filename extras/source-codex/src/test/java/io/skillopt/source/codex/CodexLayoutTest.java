package io.skillopt.source.codex;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.source.AgentLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CodexLayoutTest {
  private static final String FALLBACK = "project_doc_fallback_filenames = [\"TEAM.md\"]\n";

  @TempDir Path home;
  private Path project;
  private Path agents;

  @BeforeEach
  void createProject() throws IOException {
    write("repo/.git/HEAD", "");
    project = Files.createDirectories(home.resolve("repo/app"));
    agents = project.resolve("AGENTS.md");
  }

  @Test
  void theLimitIsOverAllOfTheProjectsFiles() throws IOException {
    Path top = write("repo/AGENTS.md", "x".repeat(30_000));
    Path personal = write(".codex/AGENTS.md", "x".repeat(40_000));

    assertThat(layout().instructionFiles()).containsExactly(agents, top, personal);
    assertThat(objection(agents, 2768)).isEmpty();
    assertThat(objection(agents, 2769)).contains("32 KiB", "project_doc_max_bytes");
    assertThat(objection(personal, 50_000)).isEmpty();
    assertThat(objection(project.resolve(".agents/skills/a/SKILL.md"), 50_000)).isEmpty();

    write(".codex/config.toml", "project_doc_max_bytes = 65_536\n");
    assertThat(objection(agents, 2769)).isEmpty();
    assertThat(objection(agents, 40_000)).contains("64 KiB");
  }

  @Test
  void aSubFoldersFileIsReadAndNotPushedPastTheLimit() throws IOException {
    Path api = write("repo/app/api/AGENTS.md", "x".repeat(20_000));
    Path inner = write("repo/app/api/v1/AGENTS.override.md", "x".repeat(10_000));
    write("repo/app/api/v1/AGENTS.md", "hidden");
    Path web = write("repo/app/web/AGENTS.md", "x".repeat(25_000));
    write("repo/app/clone/.git/HEAD", "");
    write("repo/app/clone/AGENTS.md", "x".repeat(40_000));

    assertThat(layout().conditionalFiles()).containsExactly(api, web, inner);
    assertThat(objection(agents, 2768)).isEmpty();
    assertThat(objection(agents, 2769)).contains("32 KiB", "session in " + inner.getParent());
    assertThat(objection(web, 32_768)).isEmpty();
    assertThat(objection(api, 22_769)).contains("32 KiB");
  }

  @Test
  void rulesGoToAFallbackFileThatANewOneWouldSwitchOff() throws IOException {
    Path team = write("repo/app/TEAM.md", "x");
    write(".codex/config.toml", "\uFEFF\r\n" + FALLBACK.replace("\n", "\r\n"));

    assertThat(layout().instructionFiles()).startsWith(team);
    assertThat(objection(team, 9)).isEmpty();
    assertThat(objection(agents, 9)).contains("would stop Codex from loading " + team);
    write("repo/app/AGENTS.md", "x");
    assertThat(objection(team, 9)).contains("does not load " + team);
  }

  @Test
  void aProjectsSettingsCountOnlyIfItIsTrusted() throws IOException {
    Path team = write("repo/app/TEAM.md", "x");
    write("repo/.codex/config.toml", FALLBACK);
    assertThat(layout().instructionFiles()).startsWith(agents);

    trust("trusted");
    assertThat(layout().instructionFiles()).startsWith(team);
    trust("untrusted");
    assertThat(objection(agents, 9)).contains("trust_level");
  }

  @Test
  void aProjectCannotNameAFileOutsideItOrOneOfSecrets() throws IOException {
    Path diary = write("diary.md", "x");
    write("repo/app/.env", "x");
    write("repo/.codex/config.toml", "project_doc_fallback_filenames = ['../../diary.md', '.env']");
    Files.createSymbolicLink(home.resolve("repo/AGENTS.md"), diary);
    trust("trusted");

    assertThat(layout().instructionFiles())
        .containsExactly(agents, home.resolve(".codex/AGENTS.md"));
    assertThat(objection(agents, 9)).contains(".env");
  }

  @Test
  void withBrokenSettingsNoFileIsCreated() throws IOException {
    Path config = write(".codex/config.toml", "project_doc_fallback_filenames = [");

    assertThat(objection(agents, 9)).contains(config.toString(), "not valid TOML");
    write("repo/app/AGENTS.md", "x");
    assertThat(objection(agents, 9)).isEmpty();
  }

  @Test
  void aSkillShowsOnlyItsNameAndAFolderHasNoFile() {
    assertThat(layout().showsSkillDescriptions()).isFalse();
    assertThat(layout().folderFile(project.resolve("web"))).isEmpty();
    assertThat(layout().skillRoots())
        .startsWith(project.resolve(".agents/skills"))
        .contains(home.resolve("repo/.agents/skills"));
  }

  @Test
  void theUsersOverrideCountsOnlyWithTextInIt() throws IOException {
    Path override = write(".codex/AGENTS.override.md", "\n");
    assertThat(layout().personalFile()).contains(home.resolve(".codex/AGENTS.md"));
    Files.writeString(override, "x");
    assertThat(layout().personalFile()).contains(override);
  }

  private void trust(String level) throws IOException {
    write(
        ".codex/config.toml",
        "[projects.'%s']\ntrust_level = '%s'".formatted(project.getParent(), level));
  }

  private AgentLayout layout() {
    return CodexSourceTest.sourceIn(home).layout(project);
  }

  private String objection(Path file, long size) {
    return layout().limit().objection(file, size).orElse("");
  }

  private Path write(String name, String text) throws IOException {
    Path file = home.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
