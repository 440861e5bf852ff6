package io.skillopt;

import static io.skillopt.ScriptedModel.lesson;
import static io.skillopt.ScriptedModel.lessons;
import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.internal.domain.Patch;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** When a lesson goes to the gate, on what, and what its verdict is good for. */
class LessonTrialsTest extends WithRecordedTurns {
  private static final String RULE = "Pin every version.";
  private int requests;

  @BeforeEach
  void sayIt() throws IOException {
    say("wording", "Install the first one", "always pin versions");
    model.miner = request -> lessons(lesson(request, RULE, "pin versions"));
  }

  private void ask(String verb, int times) throws IOException {
    for (int i = 0; i < times; i++, requests++) {
      say("s" + requests, verb + " lib" + requests + " for part" + requests);
    }
  }

  private NightResult nightWith(Skillopt.Builder builder) throws Exception {
    try (Skillopt skillopt = builder.build()) {
      return skillopt.run();
    }
  }

  @Test
  void nothingIsSpentUntilEnoughRequestsBearOnItAndItsOwnSessionIsNoEvidence() throws Exception {
    ask("Install", 5);
    ask("Explain", 5);
    assertThat(night().undecidedRules()).containsValue(RULE);
    assertThat(model.count(Request.ATTEMPT)).isZero();

    ask("Install", 1);
    assertThat(night().acceptedRules()).containsValue(RULE);
    assertThat(model.requests).noneMatch(request -> request.part("INTENT").contains("first one"));
    assertThat(model.requests)
        .filteredOn(
            request ->
                request.purpose().equals(Request.JUDGE) && request.part("CRITERION").isEmpty())
        .isNotEmpty()
        .noneMatch(request -> request.prompt().contains("does not matter whether"));
  }

  @Test
  void aPatchToAHandWrittenLineIsNeverAdoptedAutomatically() throws Exception {
    Files.writeString(project.resolve("AGENTS.md"), "- Take the latest version.\n");
    model.miner = request -> lessons(lesson(request, RULE, "pin versions", "contradicts", "I1"));
    settings.put("auto_adopt", true);
    ask("Install", 6);
    assertThat(night().isAccepted()).isTrue();
    assertThat(project.resolve("AGENTS.md")).hasContent("- Take the latest version.");
  }

  @Test
  void aRuleIsNeverAdoptedAutomaticallyBesideItsOpposite() throws Exception {
    Files.writeString(project.resolve("AGENTS.md"), "## Take the latest version\n");
    model.miner = request -> lessons(lesson(request, RULE, "pin versions", "contradicts", "I1"));
    settings.put("auto_adopt", true);
    ask("Install", 6);
    assertThat(night().undecidedRules()).containsValue(RULE);
    assertThat(project.resolve("AGENTS.md")).hasContent("## Take the latest version");
  }

  @Test
  void anUndecidedLessonRestsUntilThereIsNewEvidence() throws Exception {
    ask("Install", 8);
    Judge mostlyAbstains =
        new Judge() {
          @Override
          public Mark judge(Submission answer) {
            return answer.request().matches(".*part[0-4]")
                ? Mark.notApplicable()
                : Mark.of(answer.answer().contains(RULE) ? 1 : 0, "");
          }

          @Override
          public String identity() {
            return "v1";
          }
        };
    assertThat(nightWith(builder().judge(mostlyAbstains)).data())
        .containsEntry("verdict", "undecided")
        .containsEntry("n_tasks", 8);
    ask("Install", 1);
    assertThat(nightWith(builder().judge(mostlyAbstains)).data()).containsEntry("n_tasks", 0);
    ask("Install", 2);
    assertThat(nightWith(builder().judge(mostlyAbstains)).isAccepted()).isTrue();
  }

  @Test
  void aVerdictDoesNotOutliveItsAgentJudgeOrOptimizer() throws Exception {
    ask("Install", 8);
    assertThat(
            nightWith(builder().agent(attempt -> "I follow " + attempt.instructions()))
                .isAccepted())
        .isTrue();
    assertThat(nightWith(builder().agent(attempt -> "I ignore instructions.")).isAccepted())
        .isFalse();
    run("adopt");
    assertThat(project.resolve("AGENTS.md")).doesNotExist();

    assertThat(night().isAccepted()).isTrue();
    assertThat(nightWith(builder().judge(answer -> Mark.of(0, "never"))).isAccepted()).isFalse();
    settings.put("optimizer_model", "another");
    night();
    assertThat(model.count(Request.JUDGE)).isPositive();
  }

  @Test
  void aRuleUnderWhichAnswersRunToTheLimitIsHarmfulAndStillOfferedAsSuch() throws Exception {
    ask("Install", 8);
    Backend runsOn =
        request ->
            !request.purpose().equals(Request.ATTEMPT)
                ? model.complete(request)
                : request.prompt().contains(RULE) ? Reply.of("and on").asCutOff() : Reply.of(RULE);
    assertThat(nightWith(builder().backend(runsOn).setting("workers", 1)).toString())
        .contains("1 rule found harmful");
    assertThat(run("status").text()).contains("the gate found harm", RULE);
    run("adopt", "unproven", true);
    assertThat(project.resolve("AGENTS.md")).doesNotExist();
  }

  @Test
  void pruneKeepsARuleThatItHasNoTaskFor() throws Exception {
    ask("Explain", 9);
    run("adopt", "rule", night().undecidedRules().keySet().iterator().next());
    assertThat(run("prune").text()).contains("stays");
    assertThat(pending()).isEmpty();
  }

  @Test
  void aPrunedRuleShowsInStatusAndStaysOut() throws Exception {
    settings.put("auto_adopt", true);
    ask("Install", 9);
    night();
    try (Skillopt skillopt = builder().agent(attempt -> RULE).build()) {
      skillopt.call("skillopt_prune", Map.of());
    }
    assertThat(run("status").text()).contains("Remove: " + RULE);
    assertThat(run("why", "rule", Patch.ruleId("delete " + RULE)).text())
        .contains("pending", "no gain");
    run("adopt");
    ask("Install", 1);
    night();
    assertThat(project.resolve("AGENTS.md")).content().doesNotContain(RULE);
  }

  @Test
  void aFailedCallToChooseItsRequestsIsMadeAgainWithNoNewSession() throws Exception {
    ask("Install", 6);
    AtomicBoolean failing = new AtomicBoolean(true);
    Backend flaky =
        World.identified(
            request -> {
              if (failing.get() && !request.part("REQUESTS").isEmpty()) {
                throw BackendException.failed("overloaded");
              }
              return model.complete(request);
            });
    assertThat(nightWith(builder().backend(flaky)).undecidedRules()).containsValue(RULE);

    failing.set(false);
    assertThat(nightWith(builder().backend(flaky)).acceptedRules()).containsValue(RULE);
  }

  @Test
  void requestsWhoseCallsFailedAreEvidenceOnTheNextNight() throws Exception {
    ask("Install", 6);
    Backend down =
        new Backend() {
          @Override
          public Reply complete(Request request) throws BackendException, InterruptedException {
            if (request.part("INTENT").matches(".*part0")) {
              throw BackendException.failed("down");
            }
            return model.complete(request);
          }

          @Override
          public String identity() {
            return model.identity();
          }
        };
    assertThat(nightWith(builder().backend(down).setting("workers", 1)).isAccepted()).isFalse();
    assertThat(night().isAccepted()).isTrue();
  }
}
