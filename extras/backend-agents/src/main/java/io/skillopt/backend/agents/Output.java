package io.skillopt.backend.agents;

import com.fasterxml.jackson.databind.JsonNode;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.support.HttpFailures;
import io.skillopt.support.KeySource;
import io.skillopt.support.RetryDelay;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a CLI printed, and what a failure in it means for the night. */
record Output(Program program, int status, String out, String err, List<String> secrets) {
  private static final Pattern LOGIN =
      Pattern.compile(
          "(?i)\\b40[13]\\b|not logged in|log ?in|sign ?in|api.?key|unauthori[sz]ed|authenticat|credential|\\bAUTH\\b");
  private static final Pattern QUOTA =
      Pattern.compile(
          "(?i)\\b402\\b|quota|usage.limit|hit your .{0,20}limit|(credit|insufficient).balance|out of .{0,12}(credits|usage)|billing");
  private static final Pattern RATE =
      Pattern.compile("(?i)\\b429\\b|rate.?limit|too many requests");
  private static final Pattern OVERFLOW =
      Pattern.compile(
          "(?i)context.(length|window|size)|(prompt|input|message|request) (is )?too (long|large)|output token max");
  private static final Pattern FILTERED =
      Pattern.compile(
          "(?i)(was|is) flagged|moderation|content.(filter|policy|management|exists risk)|usage polic");
  private static final Pattern TIMEOUT =
      Pattern.compile("(?i)\\b(408|504|524)\\b|request timed out");
  private static final Pattern SETUP =
      Pattern.compile(
          "(?i)\\b404\\b|model.{0,60}not.?(found|exist|supported|available)|unknown (option|model)|unexpected argument");

  private static final Pattern DENIED = Pattern.compile("\\b(400|403|422|451)\\b");

  /** Signs that a request never reached the model. */
  private static final Pattern UNSERVED =
      Pattern.compile(
          "(?i)\\b[45]\\d\\d\\b|too (long|large)|context.(length|window|size)|overloaded"
              + "|unable to connect|connection (error|refused)|ECONNREFUSED|ENOTFOUND");

  /**
   * A limit for each minute is often called a quota, and then names a pause no longer than this.
   */
  private static final Duration PASSING = Duration.ofMinutes(2);

  /** Returns the JSON objects on stdout. */
  List<JsonNode> events() {
    return Documents.jsonLines(out);
  }

  /** Returns the last object of a type on stdout, or a missing node. */
  JsonNode last(String type) {
    return Documents.last(events(), type);
  }

  /**
   * Classifies the failure of a model call. It is paid for if the CLI reports usage, or if nothing
   * shows that the model did not run.
   */
  BackendException failure(String message, Reply partial) {
    BackendException failure = failure(message);
    boolean unserved =
        failure.isFatal() || failure.isRateLimited() || UNSERVED.matcher(describe(message)).find();
    return unserved && partial.inputTokens().isEmpty() ? failure : failure.paidFor(partial);
  }

  /** Classifies the CLI's own error message or, where it gave none, the end of what it printed. */
  BackendException failure(String message) {
    String cause = describe(message);
    String title = program.provider().title;
    if (FILTERED.matcher(cause).find()) {
      return BackendException.refused(title + " refused this request: " + cause);
    }
    if (OVERFLOW.matcher(cause).find()) {
      return BackendException.refused(
          title + ": " + cause + "; check context_tokens and max_output_tokens");
    }
    Duration delay = RetryDelay.in(message + "\n" + err);
    boolean passing =
        cause.contains("in_flight_budget") || (!delay.isZero() && delay.compareTo(PASSING) <= 0);
    boolean quota = QUOTA.matcher(cause).find();
    if (quota && !passing) {
      return BackendException.fatal(title + " has used up its quota: " + cause);
    }
    if (quota || RATE.matcher(cause).find()) {
      return HttpFailures.rateLimit(title + " is rate limited: " + cause, delay);
    }
    if (TIMEOUT.matcher(cause).find()) {
      return BackendException.timedOut(title + ": " + cause);
    }
    if (DENIED.matcher(cause).find()) {
      return BackendException.denied(
          title + ": " + cause + "; if every call fails so, check the login and model");
    }
    if (LOGIN.matcher(cause).find()) {
      return BackendException.fatal(
          title
              + " has no working login: "
              + cause
              + "; run "
              + program.executable().getFileName()
              + " and log in");
    }
    return SETUP.matcher(cause).find()
        ? BackendException.fatal(title + ": " + cause + "; check model, and the program's version")
        : BackendException.retryable(title + ": " + cause);
  }

  /** An answer that leaned on a tool would prove nothing, and the next call would use one too. */
  BackendException usedTool() {
    return BackendException.fatal(
        program.provider().title
            + " used a tool although all were switched off; this version cannot be isolated");
  }

  String describe(String message) {
    String text =
        Stream.of(message, err, out)
            .filter(part -> !part.isBlank())
            .findFirst()
            .orElse("no answer, and exit status " + status);
    for (String secret : secrets) {
      text = KeySource.hidden(secret, text);
    }
    String plain =
        program
            .context()
            .redactor()
            .redact(text)
            .text()
            .replaceAll("\\e\\[[\\d;]*m|(?m)^\\s+at .*$", "")
            .replaceAll("[\\s\\p{Cntrl}]+", " ")
            .strip();
    return plain.length() <= 400
        ? plain
        : plain.substring(0, 150) + " ... " + plain.substring(plain.length() - 245);
  }

  /** Returns a reply, with its token counts if the CLI reported any. */
  static Reply reply(String text, long input, long output) {
    return input + output > 0 ? Reply.of(text).withUsage(input, output) : Reply.of(text);
  }

  /** Adds up the numbers at some JSON pointers. */
  static long sum(JsonNode usage, String... pointers) {
    return Stream.of(pointers).mapToLong(pointer -> usage.at(pointer).asLong()).sum();
  }

  /** Joins the text blocks of a message, which leaves out its reasoning. */
  static String textOf(JsonNode blocks) {
    return blocks
        .valueStream()
        .filter(block -> block.path("type").asText().equals("text"))
        .map(block -> block.path("text").asText())
        .collect(Collectors.joining());
  }
}
