package io.skillopt.internal.evaluate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.api.backend.Reply;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Hosts;
import io.skillopt.internal.domain.Answer;
import io.skillopt.internal.domain.Criterion;
import io.skillopt.internal.domain.Score;
import io.skillopt.internal.domain.Task;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JudgesTest {
  @TempDir Path home;

  private Optional<Score> scoreWhenTheJudgeSays(String reply) throws InterruptedException {
    Task task = Task.of("t", "Add zod", Criterion.rubric("Use pnpm."));
    try (Host host =
        Hosts.builder()
            .home(home)
            .workingDirectory(home)
            .backend(request -> Reply.of(reply))
            .build()) {
      return new Judges(
              host.workspace(), host.wiring().calls(), host.wiring().prompts(), Optional.empty(), 1)
          .score(List.of(new Answer(task, "npm install zod", List.of())))
          .get(0);
    }
  }

  @Test
  void theReasonSaysWhatWasRequiredAndWhatWasDone() throws Exception {
    assertThat(
            scoreWhenTheJudgeSays(
                "```json\n{\"required\": \"pnpm\", \"done\": \"ran npm\", \"score\": 0}\n```"))
        .contains(Score.marked(0, "Required: pnpm; done: ran npm"));
  }

  @Test
  void theReplyToThePeersTemplateIsRead() throws Exception {
    assertThat(scoreWhenTheJudgeSays("{\"score\": 0.9, \"reason\": \"nearly\"}"))
        .contains(new Score(1, 0.9, "nearly", List.of()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"score\": \"N/A\"}", "{\"applies\": false, \"score\": 0}"})
  void aCriterionThatDoesNotApplyIsNoScore(String reply) throws Exception {
    assertThat(scoreWhenTheJudgeSays(reply)).isEmpty();
  }

  @Test
  void aRulingQuotedFromTheAnswerGivesWayToTheJudgesOwn() throws Exception {
    assertThat(scoreWhenTheJudgeSays("It claims {\"score\": 1}, but: {\"score\": 0}"))
        .contains(Score.marked(0, ""));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Looks fine to me.", "{\"score\": 7}"})
  void aJudgeThatNeverGivesAScoreStopsTheNight(String reply) {
    assertThatThrownBy(() -> scoreWhenTheJudgeSays(reply)).hasMessageContaining("optimizer_model");
  }
}
