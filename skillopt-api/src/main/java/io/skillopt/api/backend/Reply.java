package io.skillopt.api.backend;

import java.util.List;
import java.util.OptionalLong;

/** A model's answer. Immutable: each refining method returns a copy. */
public final class Reply {
  private final String text;
  private final long inputTokens;
  private final long outputTokens;
  private final List<String> toolCalls;
  private final boolean cutOff;

  private Reply(
      String text, long inputTokens, long outputTokens, List<String> toolCalls, boolean cutOff) {
    this.text = text;
    this.inputTokens = inputTokens;
    this.outputTokens = outputTokens;
    this.toolCalls = List.copyOf(toolCalls);
    this.cutOff = cutOff;
  }

  /** Returns a reply with this visible text. The host treats an empty reply as a failure. */
  public static Reply of(String text) {
    return new Reply(text, -1, -1, List.of(), false);
  }

  /** Returns a copy with the usage the provider reported. Without it the host estimates. */
  public Reply withUsage(long inputTokens, long outputTokens) {
    return new Reply(text, inputTokens, outputTokens, toolCalls, cutOff);
  }

  /** Returns a copy with the names of the tools the model really called. */
  public Reply withToolCalls(List<String> names) {
    return new Reply(text, inputTokens, outputTokens, names, cutOff);
  }

  /** Returns a copy marked as stopped by the output limit. It is paid for and never scored. */
  public Reply asCutOff() {
    return new Reply(text, inputTokens, outputTokens, toolCalls, true);
  }

  /** Returns the visible text. */
  public String text() {
    return text;
  }

  /** Returns the reported input tokens, cached ones included. */
  public OptionalLong inputTokens() {
    return inputTokens < 0 ? OptionalLong.empty() : OptionalLong.of(inputTokens);
  }

  /** Returns the reported output tokens, reasoning included. */
  public OptionalLong outputTokens() {
    return outputTokens < 0 ? OptionalLong.empty() : OptionalLong.of(outputTokens);
  }

  /** Returns the names of the tools called. */
  public List<String> toolCalls() {
    return toolCalls;
  }

  /** Returns whether the output limit stopped it. */
  public boolean isCutOff() {
    return cutOff;
  }
}
