package io.skillopt;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.gate.Gate;
import io.skillopt.api.gate.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What keeps the gate's guarantee from night to night, where the gate is wired in. */
class GateAcrossNightsTest {
  @TempDir Path folder;

  @Test
  void theErrorThatEarlierNightsSpentIsCarriedAndOnlyNewTasksBuyALook() throws Exception {
    World world = new World(folder, 4, 6);
    List<Double> spentBefore = new ArrayList<>();
    Gate spender =
        evidence -> {
          spentBefore.add(evidence.errorSpent());
          return Verdict.needsTasks(1, "not yet").spending(0.125);
        };
    for (int heldOut : List.of(6, 6, 7, 8, 8)) {
      world.tasks(4, heldOut, 0);
      try (Skillopt skillopt = world.builder().gate(spender).build()) {
        assertThat(skillopt.run(world.tasks).undecidedRules()).containsValue(World.GOOD);
      }
    }
    assertThat(spentBefore).containsExactly(0.0, 0.125, 0.25);
  }

  @Test
  void theSameTasksFaceNoFourthCandidateAfterThreeAreRejected() throws Exception {
    World world = new World(folder, 4, 10);
    for (String useless : List.of("Hum a tune.", "Prefer violet ink.", "Face north.")) {
      world.proposals = List.of(useless);
      assertThat(world.night().data()).containsEntry("gate_action", "reject");
    }
    world.proposals = List.of(World.GOOD);
    assertThat(world.night().toString()).contains("waiting for new tasks");
    assertThat(world.requests).isEmpty();

    world.tasks(4, 11, 0);
    assertThat(world.night().acceptedRules()).containsValue(World.GOOD);
  }

  @Test
  void aLessonWithNothingToLearnRestsUntilItIsSaidAgain() throws Exception {
    World world = new World(folder, 0, 0);
    try (Skillopt skillopt =
        world
            .builder()
            .setting("llm_mine", false)
            .judge(answer -> Mark.of(answer.answer().contains("npm") ? 0 : 1, "the command"))
            .build()) {
      correct(skillopt, "monday", "Add zod to validate the payload");
      assertThat(skillopt.run().data()).containsEntry("n_tasks", 1);

      skillopt.record("tuesday", "Explain the checkout flow", "It has three steps.");
      assertThat(skillopt.run().data()).containsEntry("n_sessions", 1).containsEntry("n_tasks", 0);

      correct(skillopt, "wednesday", "Install a logger for the worker");
      assertThat((Integer) skillopt.run().data().get("n_tasks")).isPositive();
    }
  }

  private static void correct(Skillopt skillopt, String session, String request) throws Exception {
    skillopt.record(session, request, "I ran npm install.");
    skillopt.record(session, "No, always use pnpm, never npm.", "Redone.");
  }
}
