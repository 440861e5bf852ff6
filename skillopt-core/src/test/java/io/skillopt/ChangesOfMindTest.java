package io.skillopt;

import static io.skillopt.ScriptedModel.idOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.internal.app.Decisions;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Hosts;
import io.skillopt.internal.app.Rules;
import io.skillopt.internal.domain.Rule;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A later wish takes the place of an earlier one, and of nothing else. */
class ChangesOfMindTest extends WithInstructions {
  private String reverse(String words, String rule, String old) throws Exception {
    return offer(words, rule, request -> List.of("replaces", idOf(request, "KNOWN", old)));
  }

  private String contradict(String rule, String line, Object... more) throws Exception {
    return offer(
        "do it my way",
        rule,
        request ->
            Stream.concat(
                    Stream.of("contradicts", idOf(request, "INSTRUCTIONS", line)), Stream.of(more))
                .toList());
  }

  @Test
  void theLastOfSeveralReplacesTheLiveRule() throws Exception {
    run("adopt", "rule", offer("npm it is", "Install with npm."));
    reverse("yarn it is", "Switch to yarn.", "npm");
    run("adopt", "rule", reverse("pnpm it is", "Prefer pnpm.", "yarn"));

    assertThat(instructions).content().contains("Prefer pnpm.").doesNotContain("with npm", "yarn");
  }

  @Test
  void theLastOfSeveralReplacesTheHandWrittenLine() throws Exception {
    contradict("Call out with httpx.", "outbound");
    run("adopt", "rule", reverse("aiohttp it is", "Prefer aiohttp.", "httpx"));

    assertThat(instructions).content().contains("* Prefer aiohttp.").doesNotContain("requests");
  }

  @Test
  void aRolledBackRuleStopsWaitingOnceItIsReversed() throws Exception {
    run("adopt", "rule", offer("npm it is", "Install with npm."));
    run("rollback");
    reverse("yarn it is", "Switch to yarn.", "npm");

    assertThat(pending()).containsExactly("Switch to yarn.");
  }

  @Test
  void aRolledBackRuleThatLapsedComesBackWhenItIsSaidAgain() throws Exception {
    run("adopt", "rule", offer("npm it is", "Install with npm."));
    run("rollback");
    now = now.plus(Duration.ofDays(30));
    night();
    assertThat(pending()).isEmpty();

    assertThat(offer("npm, remember", "Install with npm.", "same_as", "K1")).isNotEmpty();
  }

  @Test
  void aClockThatWasAheadDoesNotOutvoteToday() throws Exception {
    Instant today = now;
    now = now.plus(Duration.ofDays(200));
    offer("npm it is", "Install with npm.");
    now = today;

    assertThat(reverse("yarn it is", "Switch to yarn.", "npm")).isNotEmpty();
  }

  @ParameterizedTest
  @CsvSource({"folder, shop/scripts/AGENTS.md", "personal, PERSONAL.md"})
  void aWishOfAnotherReachLeavesTheProjectsLine(String scope, String file) throws Exception {
    Files.createDirectory(project.resolve("scripts"));
    run(
        "adopt",
        "rule",
        contradict("Call out with urllib.", "outbound", "scope", scope, "folder", "scripts"));

    assertThat(Files.readString(instructions)).isEqualTo(NOTES);
    assertThat(home.resolve(file)).content().contains("- Call out with urllib.");
  }

  @Test
  void aFolderRuleWithNoFileOfItsOwnNamesItsFolder() throws Exception {
    offer("named exports", "Export by name.", "scope", "folder", "folder", "web");

    assertThat(pending()).containsExactly("In `web/`: Export by name.");
  }

  @ParameterizedTest
  @CsvSource({"project, shop/AGENTS.md", "personal, PERSONAL.md"})
  void aRuleThatComesToHoldFurtherIsOfferedThere(String scope, String file) throws Exception {
    Files.createDirectory(project.resolve("web"));
    run(
        "adopt",
        "rule",
        offer("named exports", "Export by name.", "scope", "folder", "folder", "web"));
    run(
        "adopt",
        "rule",
        offer("and everywhere", "Always export by name.", "same_as", "K1", "scope", scope));

    assertThat(home.resolve(file)).content().contains("- Always export by name.");
    assertThat(night().undecidedRules()).isEmpty();
  }

  /** Returns the id of the offer that reverses a rule which two files have. */
  private String reverseTwoCopies() throws Exception {
    String first = offer("npm it is", "Install with npm.");
    run("adopt", "rule", first);
    String copy =
        offer("and everywhere", "Install with npm.", "same_as", "K1", "scope", "personal");
    assertThat(run("why").text()).contains(first).doesNotContain(copy);
    run("adopt", "rule", copy);
    return reverse("pnpm it is", "Prefer pnpm.", "npm");
  }

  private void assertBothSay(String rule, String andNot) {
    assertThat(List.of(instructions, home.resolve("PERSONAL.md")))
        .allSatisfy(file -> assertThat(file).content().contains(rule).doesNotContain(andNot));
  }

  @Test
  void aReversalReachesEveryCopyOfARuleAtOnce() throws Exception {
    String id = reverseTwoCopies();
    assertThat(night().undecidedRules()).containsOnlyKeys(id);
    run("adopt", "rule", id);

    assertBothSay("Prefer pnpm.", "with npm");
    assertThat(night().undecidedRules()).isEmpty();
    run("rollback");
    assertBothSay("Install with npm.", "pnpm");
    run("adopt", "rule", id);
    run("reject", "rule", id);
    assertBothSay("", "npm");
  }

  @Test
  void anEmbedderIsOfferedItOnce() throws Exception {
    String id = reverseTwoCopies();
    try (Skillopt skillopt = builder().build()) {
      assertThat(skillopt.offers())
          .singleElement()
          .satisfies(offer -> assertThat(offer.diff()).contains("AGENTS.md", "PERSONAL.md"));
      skillopt.adopt(id);
      assertThat(skillopt.rollback()).containsExactly(id);
    }
  }

  @Test
  void soDoesTheUsersOwnWordingOfIt() throws Exception {
    run("adopt", "rule", reverseTwoCopies(), "text", "Only pnpm.");

    assertBothSay("Only pnpm.", "with npm");
    assertThat(night().undecidedRules()).isEmpty();
  }

  private void adoptTheFirstCopy(boolean rejectTheOther) throws Exception {
    try (Host host =
        Hosts.builder()
            .home(home)
            .workingDirectory(project)
            .source("agent", harvest -> {})
            .clock(Clock.fixed(now, ZoneOffset.UTC))
            .build()) {
      List<Rule> copies = new Rules(host).pending().rules();
      new Decisions(host).decide(copies.subList(0, 1), copies.subList(1, rejectTheOther ? 2 : 1));
    }
  }

  @Test
  void aRuleThatIsLiveInOneFileIsNotCalledRefused() throws Exception {
    String id = reverseTwoCopies();
    adoptTheFirstCopy(true);

    assertThat(run("why", "rule", id).text()).contains("(adopted) for " + instructions);
  }

  @Test
  void aCopyThatWasSkippedInReviewIsOfferedAgain() throws Exception {
    reverseTwoCopies();
    adoptTheFirstCopy(false);
    run("adopt", "rule", List.copyOf(night().undecidedRules().keySet()));

    assertBothSay("Prefer pnpm.", "with npm");
    assertThat(night().undecidedRules()).isEmpty();
  }

  @Test
  void autoAdoptionNeverReplacesJustOneCopy() throws Exception {
    reverseTwoCopies();
    settings.put("auto_adopt", true);
    for (int i = 0; i < 8; i++) {
      say("s" + i, "Install lib" + i + " for part" + i);
    }
    model.miner = request -> ScriptedModel.lessons();

    assertThat(night().acceptedRules()).containsValue("Prefer pnpm.");
    assertBothSay("Install with npm.", "pnpm");
    run("adopt");
    assertBothSay("Prefer pnpm.", "with npm");
  }

  @ParameterizedTest
  @ValueSource(strings = {"```sh\nnpm test\n```\n", "## npm test\n", "- Run npm test. %s\n"})
  void aLineThatNoSentenceCanReplaceStaysAndIsNamed(String text) throws Exception {
    String written = text.replace("%s", "Mind the gap. ".repeat(60));
    Files.writeString(instructions, written);
    String id = contradict("Test with pnpm.", "npm test");

    assertThat(night().toString()).contains("It contradicts AGENTS.md");
    run("adopt", "rule", id);
    assertThat(instructions).content().startsWith(written);
  }

  @Test
  void aLessonsIdIsNeverTakenForALine() throws Exception {
    run("adopt", "rule", offer("npm it is", "Install with npm.", "contradicts", "K2"));

    assertThat(instructions).content().startsWith(NOTES);
  }

  @Test
  void aRuleThatWasTakenOutByHandStaysOutAndIsNamed() throws Exception {
    run("adopt", "rule", offer("npm it is", "Install with npm."));
    Files.writeString(instructions, NOTES);
    say("again", "npm, remember");
    model.miner =
        request ->
            ScriptedModel.lessons(
                ScriptedModel.lesson(request, "", "npm, remember", "same_as", "K1"));

    assertThat(night().toString()).contains("No new rules", "taken out by hand");
  }

  @Test
  void theCopiesOfARuleAreCountedAsOne() throws Exception {
    String id = reverseTwoCopies();

    assertThat(night().toString()).contains(": 1 rule ");
    assertThat(run("adopt", "rule", id).text()).startsWith("Adopted 1 rule.");
    assertThat(run("reject", "rule", id).text()).startsWith("Rejected 1 rule,");
  }
}
