package io.skillopt;

import static io.skillopt.ScriptedModel.idOf;
import static io.skillopt.ScriptedModel.lesson;
import static io.skillopt.ScriptedModel.lessons;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.api.backend.Request;
import io.skillopt.support.AtomicFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** From a lesson to a line in the right file, and back out of it. */
class OffersTest extends WithInstructions {
  @Test
  void whatWasSaidOnceIsOfferedInOneCallAndTakenOnlyByName() throws Exception {
    settings.put("auto_adopt", true);
    String id = offer("money is cents", "Store money as cents.");
    assertThat(model.requests).hasSize(1);
    assertThat(run("status").text())
        .contains("You said these", id + "  said once  Store money as cents.");
    assertThat(run("diff").text()).contains("\"money is cents\"", "+- Store money as cents.");
    run("adopt");
    assertThat(instructions).hasContent(NOTES);
    run("adopt", "rule", id);
    assertThat(instructions).content().contains("- Store money as cents.");
  }

  @Test
  void eachKindOfLessonGoesWhereItsAgentLoadsIt() throws Exception {
    Files.createDirectory(project.resolve("scripts"));
    run(
        "adopt",
        "rule",
        List.of(
            offer("I like short answers", "Be brief.", "scope", "personal"),
            offer(
                "scripts stay plain",
                "Use no library in scripts.",
                "scope",
                "folder",
                "folder",
                "scripts/"),
            offer("outside we go", "Stay inside.", "scope", "folder", "folder", "../"),
            offer(
                "ship it as usual",
                "Bump, tag, push.",
                "scope",
                "workflow",
                "name",
                "Ship Version",
                "when",
                "When shipping")));
    assertThat(home.resolve("PERSONAL.md")).content().contains("- Be brief.");
    assertThat(project.resolve("scripts/AGENTS.md"))
        .content()
        .startsWith("# Here only\n")
        .contains("- Use no library");
    assertThat(project.resolve(".agents/skills/ship-version/SKILL.md"))
        .content()
        .contains("name: ship-version", "Use when: shipping.", "- Bump, tag, push.");
    assertThat(instructions)
        .content()
        .contains("/`: Stay inside.")
        .doesNotContain("brief", "library", "Bump");
    assertThat(night().undecidedRules()).isEmpty();
  }

  @Test
  void aProjectsConfigCannotSendARuleToThePersonalFile() throws Exception {
    AtomicFiles.write(
        project.resolve(".skillopt-sleep/config.yaml"), "preferences: call every lesson personal");
    say("s", "I like short answers");
    model.miner =
        request -> lessons(lesson(request, "Be brief.", "short answers", "scope", "personal"));
    try (Skillopt skillopt = builder().readConfigFiles().build()) {
      assertThat(skillopt.run().toString()).contains("AGENTS.md").doesNotContain("PERSONAL.md");
    }
  }

  @Test
  void aContradictedLineIsReplacedAndComesBackByteForByte() throws Exception {
    String id =
        offer(
            "httpx, not requests",
            "Use `httpx` for outbound HTTP.",
            request ->
                List.of("contradicts", idOf(request, "INSTRUCTIONS", "outbound HTTP calls")));
    run("adopt", "rule", id);
    assertThat(Files.readString(instructions))
        .isEqualTo(
            "# Shop\r\n\r\n* Use `httpx` for outbound HTTP.\r\n* Never edit a migration.\r\n");
    run("rollback");
    assertThat(Files.readString(instructions)).isEqualTo(NOTES);

    run("adopt", "rule", id);
    Files.writeString(instructions, "Mine.\r\n" + Files.readString(instructions));
    run("rollback");
    assertThat(Files.readString(instructions)).isEqualTo("Mine.\r\n" + NOTES);
  }

  @Test
  void whatIsWrittenAndSaidAgainIsSharpenedAndNeverCopied() throws Exception {
    Files.writeString(project.resolve("MORE.md"), "- Keep handlers thin.\n");
    assertThat(offer("thin handlers please", "Keep handlers thin.")).isEmpty();
    String id =
        offer(
            "you edited a migration",
            "Never edit a migration; add a new one.",
            request -> List.of("written", idOf(request, "INSTRUCTIONS", "migration")));
    assertThat(night().toString()).contains("Written, and said again");
    run("adopt", "rule", id);
    assertThat(instructions)
        .content()
        .containsOnlyOnce("Never edit a migration")
        .contains("add a new one");

    say("again", "a migration, AGAIN");
    model.miner =
        request ->
            lessons(
                lesson(
                    request,
                    "",
                    "a migration, AGAIN",
                    "same_as",
                    idOf(request, "KNOWN", "migration")));
    assertThat(night().toString())
        .contains(
            "No new rules",
            "Written, and said again (AGENTS.md): Never edit a migration; add a new one.");
  }

  @Test
  void aChangeOfMindReplacesTheLiveRule() throws Exception {
    run("adopt", "rule", offer("indent with tabs", "Indent with tabs, never spaces."));
    run(
        "adopt",
        "rule",
        offer("spaces from now", "Indent with spaces, never tabs.", "replaces", "K1"));
    assertThat(instructions).content().contains("with spaces").doesNotContain("with tabs");
    assertThat(night().undecidedRules()).isEmpty();
  }

  @Test
  void aLiveRuleThatIsRejectedLeavesItsFileUntilARollback() throws Exception {
    String id = offer("money is cents", "Store money as cents.");
    run("adopt", "rule", id, "text", "Money is integer cents.");
    assertThat(run("why").text()).contains(id + "  AGENTS.md  Money is integer cents.");
    run("reject", "rule", id);
    assertThat(instructions).content().doesNotContain("cents");
    assertThat(offer("cents, remember", "Use cents.", "same_as", "K1")).isEmpty();
    run("rollback");
    assertThat(instructions).content().contains("Money is integer cents.");
    assertThat(run("why", "rule", id).text()).contains("(adopted)", "money is cents");
  }

  @Test
  void aRuleIsHeldBackWhereItWouldNotBeRead() throws Exception {
    String id = offer("money is cents", "Store money as cents.");
    Files.writeString(instructions, "word ".repeat(500));
    assertThatThrownBy(() -> run("adopt", "rule", id)).hasMessageContaining("past the limit");
    assertThat(night().toString()).contains("past the limit");
    assertThat(pending()).isEmpty();
  }

  @Test
  void theListStaysShortAndWhatIsPassedOverLapsesUntilItIsSaidAgain() throws Exception {
    for (int i = 0; i < 24; i++) {
      offer("wish number " + i, "Honour wish" + i + ".");
    }
    assertThat(pending()).hasSize(20).contains("Honour wish23.");
    for (int weeks = 0; weeks < 2; weeks++) {
      now = now.plus(Duration.ofDays(22));
      night();
    }
    assertThat(pending()).isEmpty();
    assertThat(project.resolve(".skillopt-sleep/staging/.offers")).hasContent("0");
    offer("that wish again", "Honour wish7.");
    assertThat(pending()).containsExactly("Honour wish7.");
  }

  @Test
  void runningTheNightAgainSettlesAConflict() throws Exception {
    run("adopt", "rule", offer("money is cents", "Store money as cents."));
    String id = offer("dates are UTC", "Store dates in UTC.");
    Files.writeString(
        instructions,
        Files.readString(instructions).replace("- Store money", "- Mine.\r\n- Store money"));
    assertThatThrownBy(() -> run("adopt", "rule", id)).hasMessageContaining("run the night again");
    night();
    run("adopt", "rule", id);
    assertThat(instructions).content().contains("- Mine.", "in UTC");
  }

  @Test
  void rulesAndRollbackFollowAProjectThatIsRenamedButNotOneThatIsCopied() throws Exception {
    run("adopt", "rule", offer("money is cents", "Store money as cents."));
    String id = offer("dates are UTC", "Store dates in UTC.");
    Path old = project;
    project = Files.move(old, home.resolve("store"));
    Files.createDirectory(old);
    assertThat(pending()).isEmpty();
    Files.delete(old);

    run("adopt", "rule", id);
    assertThat(project.resolve("AGENTS.md")).content().contains("as cents", "in UTC");
    run("rollback");
    run("rollback");
    assertThat(Files.readString(project.resolve("AGENTS.md"))).isEqualTo(NOTES);
    assertThat(old).doesNotExist();
  }

  @Test
  void theyFollowItTwiceAndBack() throws Exception {
    offer("dates are UTC", "Store dates in UTC.");
    for (String name : List.of("store", "market", "shop")) {
      project = Files.move(project, home.resolve(name));
      assertThat(pending()).containsExactly("Store dates in UTC.");
    }
  }

  @Test
  void anotherFlagOrSymbolIsNoDuplicate() throws Exception {
    Files.writeString(instructions, "- Delete with `git branch -D`.\n- Write the core in C++.\n");
    Files.writeString(
        project.resolve("MORE.md"),
        "- Before every commit, run the backend suite with `pytest -m slow` from the root.\n");
    assertThat(
            offer(
                "quick ones",
                "Before every commit, run the backend suite with `pytest -m not slow` from the root."))
        .isNotEmpty();
    assertThat(offer("plain C", "Write the core in C.")).isNotEmpty();
    String id =
        offer(
            "the safe delete",
            "Delete with `git branch -d`.",
            request -> List.of("contradicts", idOf(request, "INSTRUCTIONS", "branch -D")));
    run("adopt", "rule", id);
    assertThat(instructions).content().startsWith("- Delete with `git branch -d`.\n");
  }

  @Test
  void twoChangesOfMindAboutOneLineAreOfferedInTurnAndBothKept() throws Exception {
    Files.writeString(instructions, "- Use npm, and indent with tabs.\n");
    Function<Request, List<Object>> contradicts =
        request -> List.of("contradicts", idOf(request, "INSTRUCTIONS", "with tabs"));
    offer("pnpm now", "Use pnpm, and indent with tabs.", contradicts);
    offer("spaces now", "Use npm, and indent with spaces.", contradicts);
    for (int day = 0; day < 2; day++) {
      assertThat(pending()).hasSize(1);
      run("adopt", "unproven", true);
      night();
    }
    assertThat(instructions).hasContent("- Use pnpm, and indent with spaces.\n");
    assertThat(pending()).isEmpty();
  }

  @Test
  void nearMaxRulesTheRulesThatFitAreAdoptedAndTheRestWait() throws Exception {
    settings.put("max_rules", 1);
    offer("sign them", "Sign each commit.");
    offer("thin handlers", "Keep handlers thin.");
    run("adopt", "unproven", true);
    assertThat(pending()).hasSize(1);
    assertThat(Files.readString(instructions).lines())
        .filteredOn(line -> line.startsWith("- "))
        .hasSize(1);
  }

  @Test
  void aWorkflowsNameLosesItsAccents() throws Exception {
    run(
        "adopt",
        "rule",
        offer("wie immer", "Neu starten.", "scope", "workflow", "name", "Schlüssel rotieren"));
    assertThat(project.resolve(".agents/skills/schlussel-rotieren/SKILL.md")).exists();
  }

  @Test
  void aWorkflowWithNoSkillOfItsOwnSaysWhenItHolds() throws Exception {
    offer("照旧部署", "打标签，然后推送。", "scope", "workflow", "name", "部署 API", "when", "部署时");
    assertThat(pending()).containsExactly("部署时: 打标签，然后推送。");
  }

  @Test
  void theyFollowARepositoryThatWasCleanedAndNoOther() throws Exception {
    Files.writeString(Files.createDirectory(project.resolve(".git")).resolve("description"), "");
    offer("dates are UTC", "Store dates in UTC.");
    Files.move(project.resolve(".skillopt-sleep"), home.resolve("cleaned"));
    Path moved = Files.move(project, home.resolve("store"));

    project = Files.createDirectories(home.resolve("other/.git")).getParent();
    Files.setLastModifiedTime(
        Files.writeString(project.resolve(".git/description"), ""), FileTime.from(now));
    assertThat(pending()).isEmpty();
    project = moved;
    assertThat(pending()).containsExactly("Store dates in UTC.");
  }
}
