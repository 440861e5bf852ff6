package io.skillopt;

import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.internal.domain.Answer;
import io.skillopt.internal.domain.Score;
import io.skillopt.internal.evaluate.Scorer;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;

/** Fits an embedder's agent and judge to the seams that core has for them. */
final class Adapters {
  private Adapters() {}

  /** As a backend, an agent gets the budget, the cache and the handling of failures. */
  static Backend backend(Agent agent) {
    return new Backend() {
      @Override
      public Reply complete(Request request) throws BackendException, InterruptedException {
        Attempt attempt = new Attempt(request);
        try {
          return attempt.reply(
              Objects.requireNonNull(agent.attempt(attempt), "its answer is null"));
        } catch (InterruptedException e) {
          throw e;
        } catch (BackendException e) {
          throw attempt.charged(e);
        } catch (Exception | AssertionError e) {
          throw attempt.charged(BackendException.failed("the agent threw " + e).causedBy(e));
        }
      }

      @Override
      public String identity() {
        return agent.identity();
      }
    };
  }

  static Scorer scorer(Judge judge) {
    String identity = judge.identity().isEmpty() ? UUID.randomUUID().toString() : judge.identity();
    return new Scorer() {
      @Override
      public Optional<Score> score(Answer answer) throws Exception {
        return judge.judge(new Submission(answer)).score();
      }

      @Override
      public String identity() {
        return identity;
      }
    };
  }
}
