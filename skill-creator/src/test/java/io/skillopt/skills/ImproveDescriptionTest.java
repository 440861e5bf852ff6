package io.skillopt.skills;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.api.operation.Result;
import io.skillopt.api.source.AgentLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImproveDescriptionTest {
  private static final String TOOL = "skill_improve_description";
  private static final List<String> USAGE =
      List.of("ship a hotfix", "ship the patch", "ship version two", "cut a release");

  private Workshop shop;
  private Path file;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    shop = new Workshop(folder);
    file =
        shop.skill(
            "name: demo\ndescription: >\n  Cuts a release\n  of the library.\n\nlicense: MIT");
  }

  @ParameterizedTest
  @CsvSource({
    "'', '', dsh",
    "dsh, '', dsh",
    "Claude, '', claude",
    "pi, '', spec",
    "claude, dsh, dsh"
  })
  void theCutIsTheChosenAgents(String source, String flag, String host) throws Exception {
    if (!source.isEmpty()) {
      shop.choose(source, shop.project.resolve(".agents/skills"));
    }
    shop.skill("name: demo\ndescription: " + "Cuts a release. ".repeat(40) + "Ships a hotfix.");

    Result result = shop.run(TOOL, "path", "demo", "usage", "ship a hotfix", "host", flag);

    assertThat(result.data())
        .containsEntry("host", host)
        .containsEntry("changed", host.equals("dsh"));
    assertThat(result.text()).doesNotContain("only a skill's name");
  }

  @Test
  void saysWhenTheAgentMayNeverSeeADescription() throws Exception {
    AgentLayout layout = shop.choose("codex", shop.project.resolve(".agents/skills"));
    shop.context.layout(() -> Optional.of(layout.withSkillNamesOnly()));

    assertThat(shop.run(TOOL, "path", "demo", "usage", "ship a hotfix").text())
        .contains("what Codex shows", "only a skill's name");
  }

  @Test
  void offlineItReportsCoverageAndWritesOnlyOnCommit() throws Exception {
    String original = Files.readString(file);
    Result result =
        shop.run(TOOL, "path", "demo", "usage", "Can you ship a hotfix?; cut a release");
    String proposed = "Cuts a release of the library. Use for requests like \"ship a hotfix\".";
    assertThat(result.data()).containsEntry("proposed", proposed).doesNotContainKey("measurement");
    assertThat(result.text()).contains("50% before, 100% after").doesNotContain("rate");
    assertThat(file).hasContent(original);

    shop.run(TOOL, "path", "demo", "usage", "ship a hotfix", "commit", true);
    assertThat(Files.readString(file))
        .isEqualTo(
            original.replace(
                ">\n  Cuts a release\n  of the library.", CoreSchema.scalar(proposed)));
    assertThat(shop.run(TOOL, "path", "demo", "usage", "ship a hotfix", "commit", true).data())
        .containsEntry("committed", false);
    shop.run(TOOL, "path", "demo", "usage", "发布新版本", "commit", true);
    assertThat(file.resolveSibling("SKILL.md.bak")).hasContent(original);
    assertThat(file.resolveSibling("SKILL.md.2.bak")).content().contains("hotfix");
  }

  @Test
  void aLongExampleIsAddedWholeOrNotAtAll() throws Exception {
    String request =
        "the nightly build is red and we still have to get the hotfix out to customers before the weekend";

    Result result = shop.run(TOOL, "path", "demo", "usage", List.of(request, "okra ".repeat(50)));

    assertThat((String) result.data().get("proposed")).contains(request).doesNotContain("okra");
    assertThat(result.text()).contains("No room for");
  }

  @Test
  void whatMattersComesBeforeTheCut() throws Exception {
    shop.skill(
        "name: demo\ndescription: Cuts a release. "
            + "It has a long and dull history. ".repeat(20)
            + "Use when tagging.");
    Result result = shop.run(TOOL, "path", "demo", "usage", "ship a hotfix");
    assertThat((String) result.data().get("shown"))
        .hasSize(500)
        .startsWith("Cuts a release. Use when tagging.")
        .contains("ship a hotfix");
  }

  /** A simulated model that picks the skill when its line has the request's first word. */
  private static Reply firstWordModel(Request request) throws BackendException {
    if (request.purpose().equals("skill_queries")) {
      return Reply.of(
          "{\"should\": [\"ship today\", \"ship tonight\"], \"should_not\": [\"bake bread\", \"crash loudly\"]}");
    }
    String word = request.prompt().split("request is: \"", -1)[1].split(" ", -1)[0];
    if (word.equals("crash")) {
      throw BackendException.retryable("timed out");
    }
    boolean picks =
        request
            .prompt()
            .lines()
            .anyMatch(
                line -> line.startsWith("- demo:") && line.toLowerCase(Locale.ROOT).contains(word));
    return Reply.of(picks ? "`demo`" : "None.");
  }

  @Test
  void measuresOnQueriesThatPlayedNoPartAndCountsErrorsApart() throws Exception {
    shop.write(
        ".claude/skills/long/SKILL.md",
        "---\nname: long\ndescription: " + "x".repeat(600) + "\n---\nBody");
    shop.write(
        ".claude/skills/copy/SKILL.md",
        "---\nname: demo\ndescription: An installed copy\n---\nBody");
    List<String> prompts = shop.model(request -> firstWordModel(request));
    Result result =
        shop.run(
            TOOL,
            "path",
            "demo",
            "usage",
            USAGE,
            "nearMisses",
            List.of("paint a fence", "walk a dog"));

    assertThat(result.text())
        .contains(
            "before: triggered on 0 of 2, falsely on 0 of 1, 1 error",
            "after:  triggered on 2 of 2, falsely on 0 of 1, 1 error");
    assertThat(prompts)
        .allMatch(prompt -> prompt.startsWith("[skillopt]") && !prompt.contains("installed copy"));
    assertThat(prompts.get(1)).contains("x".repeat(497) + "...\n");
    List<String> heldOut = Workshop.json(result).get("measurement").findValuesAsText("query");
    assertThat(prompts.subList(0, prompts.size() - 2 * heldOut.size()))
        .noneMatch(prompt -> heldOut.stream().anyMatch(prompt::contains));
  }

  @Test
  void aRewriteHearsOnlyOfTheUsersNearMisses() throws Exception {
    List<String> rewrites = new CopyOnWriteArrayList<>();
    shop.context.backend(
        () ->
            Optional.of(
                request -> {
                  if (request.purpose().equals("skill_description")) {
                    rewrites.add(request.prompt());
                    return Reply.of("{\"description\": \"Cuts a release.\"}");
                  }
                  return request.purpose().equals("skill_queries")
                      ? firstWordModel(request)
                      : Reply.of("demo");
                }));
    shop.run(TOOL, "path", "demo", "usage", USAGE, "nearMisses", "paint a fence");

    assertThat(rewrites)
        .singleElement()
        .asString()
        .contains("paint a fence")
        .doesNotContain("bake bread");
  }

  @ParameterizedTest
  @CsvSource({"none,never picked the skill", "Certainly,most calls failed"})
  void aBrokenMeasureIsNoResult(String reply, String reason) throws Exception {
    shop.context.backend(() -> Optional.of(request -> Reply.of(reply)));
    Result result = shop.run(TOOL, "path", "demo", "usage", USAGE);
    assertThat(result.data()).containsEntry("method", "offline").doesNotContainKey("measurement");
    assertThat(result.text()).contains(reason, "ship version two");
  }

  @Test
  void aRewriteGetsBackTheTermsItLost() {
    assertThat(
            DescriptionEditor.restore(
                "Ships releases.", "Cuts a release, ships it. Do not use for docs."))
        .isEqualTo("Ships releases. Cuts a release; Do not use for docs.");
  }
}
