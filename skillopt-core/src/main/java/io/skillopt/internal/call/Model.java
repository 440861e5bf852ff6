package io.skillopt.internal.call;

import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import java.util.List;
import java.util.Optional;

/** A backend behind retries, the budget and the cache. */
@FunctionalInterface
public interface Model {
  /**
   * Asks all at once. Replies are redacted and come in order; a call that failed gives an empty
   * one.
   *
   * @param stage what the report books the cost under
   * @throws Halt when the night cannot go on
   */
  List<Optional<Reply>> ask(String stage, List<Request> requests) throws InterruptedException;
}
