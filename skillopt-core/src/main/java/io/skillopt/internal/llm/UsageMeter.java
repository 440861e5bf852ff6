package io.skillopt.internal.llm;

import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.internal.domain.NightReport;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.support.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Counts a night's calls and tokens by stage, and keeps the evidence log. */
final class UsageMeter {
  private final Workspace workspace;
  private final Map<String, NightReport.Spend> stages = new LinkedHashMap<>();
  private final StringBuilder log = new StringBuilder();

  private final int maxChars;
  private int sequence;

  UsageMeter(Workspace workspace, int maxChars) {
    this.workspace = workspace;
    this.maxChars = maxChars;
  }

  void answered(String stage, Request request, Reply reply, Cost cost) {
    add(new NightReport.Spend(stage, 1, 0, 0, cost.input(), cost.output(), cost.estimated()));
    log(stage, "model_call", request, "response", reply.text());
  }

  void cached(String stage) {
    add(new NightReport.Spend(stage, 0, 1, 0, 0, 0, false));
  }

  void failed(String stage, Request request, String cause, Cost cost) {
    add(new NightReport.Spend(stage, 1, 0, 1, cost.input(), cost.output(), cost.estimated()));
    log(stage, "call_failed", request, "error", cause);
  }

  synchronized List<NightReport.Spend> spend() {
    return List.copyOf(stages.values());
  }

  synchronized String evidence() {
    return log.toString();
  }

  synchronized void add(NightReport.Spend spend) {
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
    if (maxChars > 0) {
      log.append(
              Json.compact(
                  Json.object(
                      "version",
                      1,
                      "ts",
                      workspace.now(),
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
    return text.length() <= maxChars ? text : workspace.cut(text, maxChars);
  }
}
