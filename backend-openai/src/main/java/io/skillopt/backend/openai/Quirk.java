package io.skillopt.backend.openai;

import io.skillopt.api.backend.BackendException;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A way in which a model needs its requests changed, known only from the server's refusal. */
enum Quirk {
  /** It takes the output limit under the other of its two names. */
  OTHER_LIMIT_NAME,

  /** It takes tools only with reasoning switched off, as newer OpenAI models do. */
  TOOLS_WITHOUT_REASONING,

  /** It has no JSON mode. This comes last, as it is also the guess for an unexplained refusal. */
  NO_JSON_MODE;

  static final String MAX_TOKENS = "max_tokens";
  static final String MAX_COMPLETION_TOKENS = "max_completion_tokens";
  static final String RESPONSE_FORMAT = "response_format";
  static final String REASONING_EFFORT = "reasoning_effort";
  static final String TOOLS = "tools";

  private static final Pattern UNSUPPORTED =
      Pattern.compile(
          "(?i)unsupported|not supported|unrecognized|unknown|extra_forbidden|not permitted|instead");
  private static final Pattern JSON_MODE =
      Pattern.compile("(?i)response_format|json[_ ](object|mode)|structured output");

  /** Returns whether this may be why the server refused a request's body. */
  boolean explains(
      Map<String, @Nullable Object> body, Transport.Response response, BackendException failure) {
    String error = response.body();
    boolean invalid = response.status() == 400 || response.status() == 422;
    return switch (this) {
      case OTHER_LIMIT_NAME ->
          invalid
              && error.contains(body.containsKey(MAX_TOKENS) ? MAX_TOKENS : MAX_COMPLETION_TOKENS)
              && UNSUPPORTED.matcher(error).find();
      case TOOLS_WITHOUT_REASONING ->
          invalid && body.containsKey(TOOLS) && error.contains(REASONING_EFFORT);
      case NO_JSON_MODE ->
          body.containsKey(RESPONSE_FORMAT)
              && !failure.isRefused()
              && (invalid || JSON_MODE.matcher(error).find());
    };
  }
}
