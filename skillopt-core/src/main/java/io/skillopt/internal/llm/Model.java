package io.skillopt.internal.llm;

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
   * @throws NightStopped when the night cannot go on
   */
  List<Optional<Reply>> ask(String stage, List<Request> requests) throws InterruptedException;

  default Optional<Reply> ask(String stage, Request request) throws InterruptedException {
    return ask(stage, List.of(request)).get(0);
  }

  /** Returns whether a request that gave no reply was refused or cut off, and so always will be. */
  default boolean isHopeless(Request request) {
    return false;
  }

  /**
   * Notes that some text, asked about by itself, failed while the backend answered others. Requests
   * are noted without this; it is for text that stands in a different request each night.
   */
  default void failedOn(String text) {}

  /** Returns whether some text has {@linkplain #failedOn failed} so often that it should rest. */
  default boolean keepsFailingOn(String text) {
    return false;
  }

  /** Drops a reply that could not be read, so that a later night asks again. */
  default void forget(Request request) {}

  /** Returns how many bytes of prompt the budget still has room for, with a reply. */
  default long room() {
    return Long.MAX_VALUE;
  }
}
