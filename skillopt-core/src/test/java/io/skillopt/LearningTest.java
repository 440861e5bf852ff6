package io.skillopt;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Request;
import io.skillopt.internal.domain.Patch;
import io.skillopt.support.Node;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whole nights on tasks files, through the facade. */
class LearningTest {
  @TempDir Path folder;

  private static Node firstTrial(NightResult night) {
    return new Node(night.data()).get("gate_trials").items().get(0);
  }

  @Test
  void aProvenRuleIsStagedAndGoesLiveOnlyByAdoption() throws Exception {
    World world = new World(folder, 6, 8);
    world.tasks(6, 8, 2);
    NightResult night = world.night("preferences", "Keep rules short.");

    assertThat(night.acceptedRules()).containsValue(World.GOOD);
    assertThat(firstTrial(night).get("test").get("tasks").number()).isEqualTo(2);
    assertThat(world.reflection())
        .contains("ticket train0", "Keep rules short.")
        .doesNotContain("val6", "val13", "test14");
    assertThat(world.requests)
        .filteredOn(request -> request.purpose().equals(Request.ATTEMPT))
        .noneMatch(request -> request.prompt().contains("answer_"));
    assertThat(world.live()).isEmpty();
    try (Skillopt skillopt = world.builder().build()) {
      assertThat(skillopt.adopt()).containsExactly(world.project.resolve("AGENTS.md"));
      assertThat(skillopt.instructions()).contains("- " + World.GOOD);
      assertThat(skillopt.call("skillopt_why", Map.of("rule", Patch.ruleId(World.GOOD))).text())
          .contains("adopted", "Night 1", "better on 8 of 8");
    }
  }

  @Test
  void junkDoesNotRideAlongAndTwoGoodRulesBothStay() throws Exception {
    World world = new World(folder, 8, 10);
    world.proposals =
        List.of(
            "Hum a tune first.",
            "Mind the odd tickets.",
            "Prefer violet ink.",
            "Watch every even case.");
    world.succeeds =
        request ->
            request
                .prompt()
                .contains(
                    request.part("TASK").matches(".*[13579]")
                        ? "Mind the odd"
                        : "Watch every even");

    assertThat(world.night().acceptedRules().values())
        .containsExactly("Mind the odd tickets.", "Watch every even case.");
  }

  @ParameterizedTest
  @CsvSource({
    "any ticket,any ticket",
    "the request 'handle the oldest open ticket TRAIN0',house convention"
  })
  void aRecitedRequestReachesNeitherARuleNorASkillsDescription(String triggers, String described)
      throws Exception {
    World world = new World(folder, 1, 8);
    Files.writeString(
        world.tasks,
        Files.readString(world.tasks)
            .replace("Handle ticket train0", "Handle the oldest open ticket train0."));
    world.proposals = List.of("Handle the oldest open ticket train0. " + World.GOOD, World.GOOD);
    world.triggers = triggers;

    assertThat(world.night("evolve_memory", false).acceptedRules().values())
        .containsExactly(World.GOOD);
    try (Skillopt skillopt = world.builder().build()) {
      assertThat(Files.readAllLines(skillopt.adopt().get(0)))
          .noneMatch(line -> line.contains("oldest"))
          .anyMatch(line -> line.startsWith("description:") && line.contains(described));
    }
  }

  @Test
  void theSampleReplyRepeatedIsNoRule() throws Exception {
    World world = new World(folder, 4, 2);
    world.proposals = List.of("Always ...");
    NightResult night = world.night();
    assertThat(world.reflection()).contains("\"Always ...\"");
    assertThat(night.undecidedRules()).isEmpty();
  }

  @Test
  void reflectionIsToldToCopyACheckOnlyIfEveryFailureSharesIt() throws Exception {
    World world = new World(folder, 4, 2);
    world.night();
    assertThat(world.reflection()).doesNotContain("exactly that of every answer");

    World styled = new World(folder.resolve("styled"), 0, 0);
    String task =
        """
        {"id": "%1$s", "intent": "Advise on %1$s", "split": "train", "judge": {"checks": [{"op": "contains", "arg": "Verdict:"}]}}
        """;
    Files.writeString(
        styled.tasks,
        "{\"reviewed\": true}\n" + task.formatted("hiring") + task.formatted("pricing"));
    styled.night();
    assertThat(styled.reflection()).contains("Verdict:", "exactly that of every answer");
  }

  @Test
  void rulesThatWorkOnlyTogetherAreFound() throws Exception {
    World world = new World(folder, 4, 8);
    world.proposals = List.of("Open the left valve.", "Hum a tune first.", "Press ignition.");
    world.succeeds =
        request -> request.prompt().contains("left valve") && request.prompt().contains("ignition");

    assertThat(world.night().acceptedRules().values())
        .containsExactly("Open the left valve.", "Press ignition.");
  }

  @Test
  void anUndecidedRuleWaitsForTasksAtNoCostAndIsThenAccepted() throws Exception {
    World world = new World(folder, 4, 2);
    NightResult first = world.night("auto_adopt", true);
    assertThat(firstTrial(first).get("reason").text())
        .endsWith("better on 2 of 2 held-out tasks, worse on none; needs about 4 more");
    assertThat(world.live()).isEmpty();

    assertThat(world.night("auto_adopt", true).undecidedRules()).containsValue(World.GOOD);
    assertThat(world.requests).isEmpty();

    world.tasks(4, 6, 0);
    assertThat(world.night("auto_adopt", true).isAccepted()).isTrue();
    assertThat(world.reflection()).isEmpty();
    assertThat(world.live()).contains(World.GOOD);
  }

  @Test
  void aRejectedRuleIsShownToReflectionAndNotTriedAgain() throws Exception {
    World world = new World(folder, 4, 10);
    world.proposals = List.of("Hum a tune first.");
    assertThat(world.night().data()).containsEntry("gate_action", "reject");

    world.night();
    assertThat(world.reflection()).contains("Rejected before", "Hum a tune first.");
    assertThat(world.requests).hasSize(1);
  }

  @Test
  void aRuleThatWasRolledBackDoesNotComeBack() throws Exception {
    World world = new World(folder, 4, 8);
    world.night("auto_adopt", true);
    try (Skillopt skillopt = world.builder().build()) {
      skillopt.call("skillopt_rollback", Map.of());
    }
    assertThat(world.night("auto_adopt", true).isAccepted()).isFalse();
    assertThat(world.live()).isEmpty();
  }

  @Test
  void failedCallsAreNotWrongAnswers() throws Exception {
    World world = new World(folder, 4, 14);
    world.succeeds = request -> request.part("TASK").startsWith("val");
    Backend failsWithoutTheRule =
        request -> {
          if (request.part("TASK").matches("val\\d*[02468]")
              && !request.prompt().contains(World.GOOD)) {
            throw BackendException.failed("timeout");
          }
          return world.complete(request);
        };
    try (Skillopt skillopt =
        world.builder().backend(failsWithoutTheRule).setting("workers", 1).build()) {
      NightResult night = skillopt.run(world.tasks);
      assertThat(night.isAccepted()).isFalse();
      assertThat(firstTrial(night).get("task_deltas").items())
          .hasSize(7)
          .allMatch(delta -> delta.get("status").text().equals("unchanged"));
    }
  }

  @Test
  void aCapEndsTheNightUndecidedAndTheNextGoesOn() throws Exception {
    World world = new World(folder, 4, 8);
    assertThat(world.night("max_calls_per_night", 12).data())
        .containsEntry("gate_action", "undecided");
    assertThat(world.night().isAccepted()).isTrue();
    assertThat(world.requests).hasSize(4 + 1 + 16 - 12);
  }

  @Test
  void theGateSettingsWork() throws Exception {
    World world = new World(folder, 4, 14);
    world.succeeds =
        request -> request.prompt().contains(World.GOOD) != request.part("TASK").equals("val4");
    assertThat(
            firstTrial(world.night("gate_no_regression", true)).get("blocked_by_regression").flag())
        .isTrue();
    assertThat(world.night().isAccepted()).isTrue();

    World few = new World(folder.resolve("few"), 4, 1);
    assertThat(few.night("gate", "mean").isAccepted()).isTrue();
    few.proposals = List.of("Hum a tune first.");
    assertThat(few.night("gate_mode", "off", "preferences", "other").data())
        .containsEntry("gate_action", "greedy_applied");
  }

  @Test
  void dreamsStayOnTheTrainingSideAndContrastIsShown() throws Exception {
    World world = new World(folder, 2, 8);
    world.succeeds =
        request ->
            request.prompt().contains(World.GOOD)
                || (request.part("TASK").startsWith("train") && request.sample() == 2);
    world.night("dream_factor", 2, "dream_rollouts", 3);

    assertThat(world.reflection()).contains("A better answer to the same request: answer_train0");
    assertThat(
            world.requests.stream()
                .map(request -> request.part("TASK"))
                .filter(id -> id.contains("dream")))
        .hasSize(12)
        .allMatch(id -> id.startsWith("train"));
  }

  @Test
  void pruneStagesTheRemovalOfARuleThatStoppedHelping() throws Exception {
    World world = new World(folder, 4, 8);
    world.night("auto_adopt", true);
    Map<String, Object> arguments = Map.of("tasksFile", world.tasks);
    try (Skillopt skillopt = world.builder().build()) {
      assertThat(skillopt.call("skillopt_prune", arguments).data())
          .containsEntry("accepted", false);
    }
    world.succeeds = request -> true;
    try (Skillopt skillopt =
        world.builder().setting("model", "wiser").setting("auto_adopt", true).build()) {
      assertThat(skillopt.call("skillopt_prune", arguments).data()).containsEntry("accepted", true);
      assertThat(world.live()).contains(World.GOOD);
      skillopt.adopt();
      assertThat(world.live()).doesNotContain(World.GOOD);
    }
  }

  @Test
  void aRuleThatContradictsHandWrittenTextDrawsAWarning() throws Exception {
    World world = new World(folder, 4, 2);
    Files.writeString(world.project.resolve("AGENTS.md"), "Run the tests with npm test.\n");
    world.proposals = List.of("Use pnpm, never npm.");
    assertThat(world.night().toString())
        .contains("may contradict AGENTS.md, which says: Run the tests with npm test.");
  }

  @Test
  void evalGivesTheDifferenceWithAnInterval() throws Exception {
    World world = new World(folder, 4, 8);
    Path skill =
        Files.writeString(
            folder.resolve("SKILL.md"), "---\nname: house\ndescription: d\n---\n" + World.GOOD);
    try (Skillopt skillopt = world.builder().build()) {
      Node result =
          new Node(
              skillopt
                  .call("skillopt_eval", Map.of("skill", skill, "tasksFile", world.tasks))
                  .data());
      assertThat(result.get("difference").number()).isEqualTo(1.0);
      assertThat(result.get("interval").items().get(0).number().doubleValue()).isBetween(0.5, 0.9);
    }
  }
}
