package io.skillopt.internal.llm;

import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;

/**
 * The tokens that one call counts for. A reported zero is not trusted by itself, since some
 * gateways report zero for what they do not count.
 */
record Cost(long input, long output, boolean estimated) {
  static final Cost NONE = new Cost(0, 0, false);

  /** Returns the reported usage, or else an estimate from the text. */
  static Cost of(Request request, Budget.Grant grant, Reply reply) {
    if (reply.isCutOff() || (reply.text().isBlank() && reply.toolCalls().isEmpty())) {
      return ofFailure(request, grant, reply);
    }
    long output = reply.outputTokens().orElse(0);
    return of(request, reply, output > 0 ? output : Budget.estimate(reply.text()), output > 0);
  }

  /** Returns the reported usage, or else the whole output limit: no text shows what was used. */
  static Cost ofFailure(Request request, Budget.Grant grant, Reply reply) {
    long output = reply.outputTokens().orElse(-1);
    boolean reported =
        output > 0 || (output == 0 && reply.inputTokens().orElse(0) > 0 && !reply.isCutOff());
    return of(request, reply, reported ? output : grant.output(), reported);
  }

  private static Cost of(Request request, Reply reply, long output, boolean reported) {
    long input = reply.inputTokens().orElse(0);
    return new Cost(input > 0 ? input : Budget.estimate(request), output, input <= 0 || !reported);
  }
}
