package io.skillopt.backend.openai;

import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Request;
import java.util.regex.Pattern;

/**
 * Notices that a server dropped the start of a prompt and answered the rest, as Ollama does.
 *
 * <p>The only sign is {@code prompt_tokens}, and a low count alone proves nothing: some servers
 * leave out a cached prefix, and some gateways report a constant. But a cut prompt is counted as
 * the size of the context, or as half of it plus the few tokens kept from the start. So a prompt
 * counts as cut when its count is such a size and the text cannot have so few tokens.
 */
final class SilentCut {
  private static final int SMALLEST_CONTEXT = 2048;
  private static final int MOST_KEPT = 3;

  /**
   * The tokenizers in use never join two of these pieces, so a text has at least as many tokens.
   */
  private static final Pattern PIECE =
      Pattern.compile(
          "[\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsHangul}]{1,3}"
              + "|[^\\s\\p{L}\\p{N}]?[\\p{L}\\p{M}]+|\\p{N}{1,3}|[^\\s\\p{L}\\p{N}]+");

  private SilentCut() {}

  /** The failure is no refusal, since the same request works once the server has more context. */
  static void check(Request request, Completion completion, Endpoint endpoint)
      throws BackendException {
    if (wasCut(request, completion)) {
      throw BackendException.failed(
          endpoint.shown()
              + " cut the prompt to "
              + completion.inputTokens()
              + " tokens; enlarge the server's context (in Ollama, OLLAMA_CONTEXT_LENGTH or the"
              + " model's num_ctx), and set context_tokens, at least 4096, to the same size");
    }
  }

  private static boolean wasCut(Request request, Completion completion) {
    long count = completion.inputTokens();
    if (count < SMALLEST_CONTEXT - 1) {
      return false;
    }
    // A prompt that lost only a little shows in no estimate, but fills Ollama's context exactly.
    if (completion.fromOllama() && Long.bitCount(count) == 1) {
      return true;
    }
    boolean contextSize = isNear(count, 1024) || (completion.fromOllama() && isNear(count, 500));
    String text = request.system().orElse("") + "\n" + request.prompt();
    return contextSize && count + completion.cachedTokens() < PIECE.matcher(text).results().count();
  }

  private static boolean isNear(long count, int step) {
    return (count + 1) % step <= MOST_KEPT + 1;
  }
}
