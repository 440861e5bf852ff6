package io.skillopt.internal.settings;

import io.skillopt.api.Context;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The caps on model calls, of which 0 is none, and what is logged of them.
 *
 * @param evidenceChars the longest text in the evidence log; 0 if there is no log
 */
public record CallOptions(
    int maxTokens,
    int maxCalls,
    double maxMinutes,
    int maxOutputTokens,
    int contextTokens,
    Optional<Integer> workers,
    int evidenceChars,
    Path promptsPath) {
  public static CallOptions of(Context context) {
    return new CallOptions(
        context.get(Keys.MAX_TOKENS),
        context.get(Keys.MAX_CALLS),
        context.get(Keys.MAX_MINUTES),
        context.get(Keys.MAX_OUTPUT_TOKENS),
        context.get(Keys.CONTEXT_TOKENS),
        context.find(Keys.WORKERS),
        context.get(Keys.EVIDENCE_LOG) ? context.get(Keys.EVIDENCE_MAX_CHARS) : 0,
        context.get(Keys.PROMPTS_PATH));
  }
}
