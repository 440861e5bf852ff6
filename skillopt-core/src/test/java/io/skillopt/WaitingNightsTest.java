package io.skillopt;

import static io.skillopt.ScriptedModel.lesson;
import static io.skillopt.ScriptedModel.lessons;
import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.DeferredBackend;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A night whose mining is answered, and whose gate waits for a person. */
class WaitingNightsTest extends WithRecordedTurns {
  private static final String PIN = "Pin every version.";
  private static final String SIGN = "Sign every tag.";
  private boolean answersTheGate;

  @Override
  Skillopt.Builder builder() {
    return super.builder()
        .backend(
            new DeferredBackend() {
              @Override
              public Reply complete(Request request) throws BackendException, InterruptedException {
                if (!answersTheGate && request.part("CONVERSATION").isEmpty()) {
                  throw BackendException.pending();
                }
                return model.complete(request);
              }

              @Override
              public String identity() {
                return "person";
              }

              @Override
              public Map<String, Object> publish() {
                return Map.of("prompts", "here");
              }

              @Override
              public void finish(int night) {}
            });
  }

  @BeforeEach
  void waitAtTheGate() throws Exception {
    say("wording", "Install the first one", "always pin versions");
    for (int i = 0; i < 8; i++) {
      say("s" + i, "Install lib" + i + " for part" + i);
    }
    model.miner =
        request ->
            lessons(lesson(request, PIN, "pin versions"), lesson(request, SIGN, "sign tags"));
    assertThat(night().isWaiting()).isTrue();
    assertThat(run("status").text()).contains("waits for answers");
  }

  @Test
  void workOfTheSameDayDoesNotChangeItsPrompts() throws Exception {
    say("meanwhile", "Cut it", "always sign tags");
    now = now.plus(Duration.ofDays(3));
    answersTheGate = true;

    NightResult night = night();

    assertThat(night.acceptedRules()).containsValue(PIN);
    assertThat(night.data()).containsEntry("n_sessions", 9);
    assertThat(model.mining()).isEmpty();
  }

  @Test
  void leavingItUnansweredDoesNotHideTheNextDay() throws Exception {
    now = now.plus(Duration.ofDays(1));
    say("tomorrow", "Cut it", "always sign tags");

    night();

    assertThat(pending()).containsExactlyInAnyOrder(PIN, SIGN);
  }
}
