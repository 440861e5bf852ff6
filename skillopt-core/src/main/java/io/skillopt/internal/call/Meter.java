package io.skillopt.internal.call;

import io.skillopt.api.Context;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.internal.config.Keys;
import io.skillopt.internal.io.Json;
import io.skillopt.internal.model.NightReport;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Counts a night's calls and tokens by stage, and keeps the evidence log. */
final class Meter {
  private final Context context;
  private final Map<String, NightReport.Spend> stages = new LinkedHashMap<>();
  private final StringBuilder log = new StringBuilder();
  private final boolean logging;
  private final int maxChars;
  private int sequence;

  Meter(Context context) {
    this.context = context;
    logging = context.get(Keys.EVIDENCE_LOG);
    maxChars = context.get(Keys.EVIDENCE_MAX_CHARS);
  }

  void answered(String stage, Request request, Reply reply, long input, long output) {
    boolean estimated = reply.inputTokens().isEmpty();
    add(new NightReport.Spend(stage, 1, 0, 0, input, output, estimated));
    log(stage, "model_call", request, "response", reply.text());
  }

  void cached(String stage) {
    add(new NightReport.Spend(stage, 0, 1, 0, 0, 0, false));
  }

  void failed(String stage, Request request, String cause, long input, long output) {
    add(new NightReport.Spend(stage, 1, 0, 1, input, output, false));
    log(stage, "call_failed", request, "error", cause);
  }

  synchronized List<NightReport.Spend> spend() {
    return List.copyOf(stages.values());
  }

  synchronized String evidence() {
    return log.toString();
  }

  private synchronized void add(NightReport.Spend spend) {
    stages.merge(
        spend.stage(),
        spend,
        (a, b) ->
            new NightReport.Spend(
                a.stage(),
                a.calls() + b.calls(),
                a.cached() + b.cached(),
                a.failed() + b.failed(),
                a.inputTokens() + b.inputTokens(),
                a.outputTokens() + b.outputTokens(),
                a.estimated() || b.estimated()));
  }

  private synchronized void log(
      String stage, String event, Request request, String key, String text) {
    if (logging) {
      log.append(
              Json.compact(
                  Json.object(
                      "version",
                      1,
                      "ts",
                      context.clock().instant(),
                      "seq",
                      sequence++,
                      "stage",
                      stage,
                      "event",
                      event,
                      "purpose",
                      request.purpose(),
                      "sample",
                      request.sample(),
                      "prompt",
                      cut(request.prompt()),
                      key,
                      cut(text))))
          .append('\n');
    }
  }

  private String cut(String text) {
    return text.length() <= maxChars ? text : context.redactor().redact(text).cut(maxChars).text();
  }
}
