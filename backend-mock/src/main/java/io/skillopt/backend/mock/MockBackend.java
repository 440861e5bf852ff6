package io.skillopt.backend.mock;

import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;

/**
 * A model that knows nothing but what it is told. It reads a request's named parts, never its
 * prose, and an attempt's parts hold no reference answer.
 */
final class MockBackend implements Backend {
  @Override
  public Reply complete(Request request) {
    return Reply.of(
        switch (request.purpose()) {
          case Request.ATTEMPT ->
              Attempts.answer(
                  request.part("INTENT"), request.part("MEMORY") + "\n" + request.part("SKILL"));
          case Request.JUDGE ->
              Marks.judge(
                  request.part("CRITERION"), request.part("INTENT"), request.part("RESPONSE"));
          case Request.REFLECT ->
              Proposals.reflect(request.part("LESSON"), request.part("FAILURES_JSON"));
          default -> "[]";
        });
  }

  @Override
  public int concurrency() {
    return 1;
  }

  @Override
  public boolean isSimulated() {
    return true;
  }
}
