package io.skillopt;

import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.internal.judge.Scorer;
import java.time.Clock;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Fits an embedder's agent and judge to the seams that core has for them. */
final class Adapters {
  private Adapters() {}

  /** As a backend, an agent gets the budget, the cache and the handling of failures. */
  static Backend backend(Agent agent, Supplier<Clock> clock) {
    return new Backend() {
      @Override
      public Reply complete(Request request) throws BackendException, InterruptedException {
        try {
          return Reply.of(agent.attempt(new Attempt(request)));
        } catch (InterruptedException | BackendException e) {
          throw e;
        } catch (Exception e) {
          throw BackendException.failed("the agent threw " + e);
        }
      }

      /** An agent's world changes, so its answers are reused only on the day they were given. */
      @Override
      public String identity() {
        return java.time.LocalDate.now(clock.get()).toString();
      }
    };
  }

  static Scorer scorer(Judge judge, Consumer<Exception> failed) {
    return answer -> {
      try {
        return judge.judge(new Submission(answer)).score();
      } catch (InterruptedException e) {
        throw e;
      } catch (Exception e) {
        failed.accept(e);
        return Optional.empty();
      }
    };
  }
}
