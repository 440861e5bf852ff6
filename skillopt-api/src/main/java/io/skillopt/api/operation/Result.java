package io.skillopt.api.operation;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What an {@link Operation} gives back, once for programs and once for people. */
public final class Result {
  private final Map<String, @Nullable Object> data;
  private final Supplier<String> text;
  private final int exitCode;

  private Result(Map<String, ?> data, Supplier<String> text, int exitCode) {
    this.data = Collections.unmodifiableMap(new LinkedHashMap<>(data));
    this.text = text;
    this.exitCode = exitCode;
  }

  /** Returns a success. The data holds only maps, lists, texts, numbers, booleans and nulls. */
  public static Result of(Map<String, ?> data, String text) {
    return new Result(data, () -> text, 0);
  }

  /** Like {@link #of}, for a long text that is made only if somebody reads it. */
  public static Result lazily(Map<String, ?> data, Supplier<String> text) {
    return new Result(data, text, 0);
  }

  /** Returns a copy with which a command exits with this status. */
  public Result withExitCode(int exitCode) {
    return new Result(data, text, exitCode);
  }

  /** Returns what {@code --json} prints. */
  public Map<String, @Nullable Object> data() {
    return data;
  }

  /** Returns what a person reads. */
  public String text() {
    return text.get();
  }

  /** Returns 0 for success, 1 for failure, 2 for refusal, or 3 while waiting for answers. */
  public int exitCode() {
    return exitCode;
  }
}
