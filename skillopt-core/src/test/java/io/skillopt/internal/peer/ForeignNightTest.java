package io.skillopt.internal.peer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.skillopt.api.operation.Result;
import io.skillopt.internal.adopt.InProject;
import io.skillopt.internal.adopt.Project;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Rules;
import io.skillopt.internal.commands.StagingStatus;
import io.skillopt.internal.documents.Links;
import io.skillopt.support.Hashes;
import io.skillopt.support.Json;
import io.skillopt.support.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForeignNightTest extends InProject {
  private static String block(String... rules) {
    return Stream.of(rules)
        .map(rule -> "- " + rule + "\n")
        .collect(
            Collectors.joining(
                "",
                "<!-- SKILLOPT-SLEEP:LEARNED START -->\n",
                "<!-- SKILLOPT-SLEEP:LEARNED END -->\n"));
  }

  private Path propose(String kind, Path live, String proposed) throws IOException {
    Path night = new Rules(project.host).area().folder("20260101-000000");
    Project.write(night.resolve("proposed.md"), proposed);
    Project.write(
        night.resolve("report.json"), "{\"edits\":[{\"op\":\"add\",\"content\":\"New.\"}]}");
    Object entry =
        Json.object(
            "proposed_file",
            "proposed.md",
            "live_path",
            live,
            "live_realpath",
            Links.realPath(live),
            "sha256",
            Hashes.sha256(proposed),
            "live_sha256",
            Files.exists(live) ? Hashes.sha256(Files.readAllBytes(live)) : "");
    Project.write(
        night.resolve("manifest.json"),
        Json.pretty(
            Json.object(
                "schema",
                "skillopt-sleep-staging",
                "schema_version",
                2,
                "legacy",
                Map.of(kind, entry))));
    return night;
  }

  @Test
  void thePeersSampleAdopts() throws Exception {
    Path corpus = Path.of(System.getProperty("skillopt.root"), "../shared/corpus/skillopt-sleep");
    assumeTrue(Files.isDirectory(corpus));
    String notes = Files.readString(corpus.resolve("before/CLAUDE.md"));
    Project.write(project.memory.path(), notes);
    Path own =
        Project.write(
            project.root.resolve(".claude/skills/commit-style/SKILL.md"),
            Files.readString(corpus.resolve("before/commit-style.SKILL.md")));
    Path night = new Rules(project.host).area().folder("20261225-173159-2");
    for (String file :
        List.of(
            "manifest.json",
            "report.json",
            "proposed_CLAUDE.md",
            "proposed_SKILL.md",
            "proposed_SKILL.commit-style.md")) {
      String text = Files.readString(corpus.resolve("staging/20261225-173159-2").resolve(file));
      Project.write(night.resolve(file), text.replace("/home/kai", project.home.toString()));
    }

    assertThat(StagingStatus.of(project.host))
        .containsEntry("staged_skills", List.of("commit-style"))
        .containsEntry("has_managed_proposal", true);
    assertSameKeys(project.run("adopt"), corpus.resolve("json/adopt-selection-required.json"));
    assertSameKeys(project.run("adopt", "legacy", true), corpus.resolve("json/adopt.json"));
    assertSameKeys(
        project.run("adopt", "skill", "commit-style"), corpus.resolve("json/adopt-skill.json"));
    assertThat(project.memory.path()).content(UTF_8).startsWith(notes).contains("- 金额一律用整数分存储。");
    assertThat(own).content().contains("- Write conventional commits");
    assertThat(project.home.resolve(".claude/skills/skillopt-sleep-learned/SKILL.md"))
        .content()
        .contains("- Use pnpm");
    assertThat(project.pending()).isEmpty();
  }

  private static void assertSameKeys(Result ours, Path peers) throws IOException {
    Node expected = Json.parse(Files.readAllBytes(peers));
    assertThat(ours.data().keySet()).containsAll(expected.fields().keySet());
    for (String key : List.of("ok", "error", "mode")) {
      assertThat(ours.data().get(key)).isEqualTo(expected.get(key).value());
    }
  }

  @Test
  void onlyTheBlocksRulesAreTaken() throws Exception {
    propose("memory", project.memory.path(), "@.env\n" + block("New."));
    Project.edit(project.memory.path(), "Shop", "Store");

    assertThat(project.run("adopt").text()).contains("staged elsewhere");
    assertThat(project.memory.path()).content().contains("Store", "- New.").doesNotContain("@.env");
  }

  @Test
  void aHandEditInsideTheBlockIsAConflict() throws Exception {
    Project.write(project.memory.path(), block("Old."));
    propose("memory", project.memory.path(), block("Old.", "New."));
    Project.edit(project.memory.path(), "Old.", "Mine.");

    assertRefused(project.run("adopt"), "adoption_refused", "conflict");
  }

  @ParameterizedTest
  @CsvSource({
    "memory,.profile",
    "memory,shop-api/README.md",
    "skill,.claude/skills/new/SKILL.md",
    "skill,shop-api/.claude/skills/../../../x/SKILL.md"
  })
  void cannotAimAtAnotherFile(String kind, String file) throws Exception {
    propose(kind, project.home.resolve(file), block("New."));

    assertRefused(project.run("adopt"), "adoption_refused", "the settings do not allow");
    assertThat(project.home.resolve(file).normalize()).doesNotExist();
  }

  @Test
  void cannotAimThroughALinkThatCameWithIt() throws Exception {
    Path global = Files.move(project.memory.path(), project.home.resolve("global.md"));
    Files.createSymbolicLink(project.memory.path(), global);
    propose("memory", project.memory.path(), block("New."));

    assertRefused(project.run("adopt"), "adoption_refused", "leads out of the project");
    assertThat(global).hasContent(Project.NOTES);
  }

  @Test
  void cannotAimAtAScriptThroughTheProjectsSettings() throws Exception {
    Path script = Project.write(project.root.resolve("build.sh"), "make\n");
    Path night = propose("memory", script, block("New."));

    try (Host host = project.host.with(Map.of("target_memory_path", script.toString()))) {
      assertThatThrownBy(() -> new Rules(host).read().include(night))
          .hasMessageContaining("not Markdown");
    }
  }

  @Test
  void cannotSmuggleAnImport() throws Exception {
    propose("memory", project.memory.path(), block("Read @~/.netrc"));

    assertRefused(project.run("adopt"), "adoption_refused", "unsafe");
  }

  @Test
  void neverRidesAlongWithOurOwnRules() throws Exception {
    propose("memory", project.memory.path(), block("New."));
    project.stage(Project.accepted(project.rule("Ours.")));
    project.run("adopt");

    assertThat(project.liveRules()).containsExactly("Ours.");
    assertThat(project.pending()).containsExactly("New.");
  }

  @Test
  void goesToTheAgentsFileThatANewClaudeFileWouldSwitchOff() throws Exception {
    Path shared = Files.move(project.memory.path(), project.root.resolve("AGENTS.md"));
    propose("memory", project.memory.path(), block("New."));
    project.run("adopt");

    assertThat(shared).content().contains("- New.");
    assertThat(project.memory.path()).doesNotExist();
  }

  @Test
  void aBrokenManifestIsNamed() throws Exception {
    Files.writeString(
        propose("memory", project.memory.path(), block("New.")).resolve("manifest.json"), "[");

    assertRefused(project.run("adopt"), "invalid_staging", "cannot be read");
    assertThat(StagingStatus.of(project.host)).containsKey("staging_error");
  }
}
