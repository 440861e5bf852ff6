package io.skillopt.internal.night;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Result;
import io.skillopt.internal.adopt.ProjectLock;
import io.skillopt.internal.call.Calls;
import io.skillopt.internal.call.Halt;
import io.skillopt.internal.config.Keys;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.io.Json;
import io.skillopt.internal.io.Node;
import io.skillopt.internal.model.NightSummary;
import io.skillopt.internal.schedule.ScheduleStatus;
import io.skillopt.internal.stage.StagingStatus;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@code status} command. */
final class Status {
  private static final int TAIL = 5;

  private Status() {}

  static Result of(Host host) throws IOException, InterruptedException {
    NightLog log = NightLog.open(host);
    List<NightSummary> history = log.history();
    Map<String, @Nullable Object> data =
        Json.object(
            "night",
            log.nights(),
            "state_path",
            log.path().toString(),
            "project",
            host.context().project().toString(),
            "history_tail",
            history.stream().skip(Math.max(0, history.size() - TAIL)).map(NightLog::json).toList(),
            "slow_memory_chars",
            0);
    data.putAll(StagingStatus.of(host));
    String problem = backendProblem(host);
    data.put(
        "backend",
        Json.object(
            "name",
            host.context().find(Keys.TARGET_BACKEND).orElse(host.context().get(Keys.BACKEND)),
            "ready",
            problem.isEmpty(),
            "problem",
            problem));
    data.put("running", ProjectLock.isHeld(host));
    data.put("schedule", ScheduleStatus.of(host));
    return Result.of(data, text(new Node(data), history))
        .withExitCode(data.containsKey("staging_error") ? 1 : 0);
  }

  private static String backendProblem(Host host) throws InterruptedException {
    try {
      Calls.open(host).check();
      return "";
    } catch (Halt | SkilloptException e) {
      return String.valueOf(e.getMessage());
    }
  }

  private static String text(Node data, List<NightSummary> history) {
    Node backend = data.get("backend");
    String name = backend.get("name").text();
    List<String> lines = new ArrayList<>();
    lines.add("Project:  " + data.get("project").text());
    lines.add(
        "Backend:  "
            + name
            + (backend.get("ready").flag()
                ? name.equals("mock")
                    ? " (simulated; choose a real one with --backend)"
                    : " (ready)"
                : " (not ready: " + backend.get("problem").text() + ")"));
    lines.add(
        "Nights:   "
            + data.get("night").number()
            + (history.isEmpty()
                ? "; try `skillopt dry-run`"
                : "; " + last(history.get(history.size() - 1))));
    if (data.get("running").flag()) {
      lines.add("Running:  a night is under way");
    }
    lines.add("Schedule: " + data.get("schedule").get("summary").text());
    List<Node> pending = data.get("pending").items();
    lines.add(
        "Pending:  "
            + (pending.isEmpty() ? "nothing" : "see `skillopt diff`, then adopt or reject"));
    pending.forEach(
        rule ->
            lines.add(
                "  "
                    + rule.get("id").value()
                    + "  "
                    + rule.get("outcome").value()
                    + "  "
                    + rule.get("content").value()));
    if (data.get("latest_report").isPresent()) {
      lines.add("Report:   " + data.get("latest_report").value());
    }
    if (data.get("staging_error").isPresent()) {
      lines.add("Error:    " + data.get("staging_error").value());
    }
    return String.join("\n", lines);
  }

  private static String last(NightSummary night) {
    String ending =
        !night.failure().isEmpty()
            ? "failed: " + night.failure()
            : night.accepted() ? "accepted an edit" : "accepted nothing";
    return "the last " + (night.simulated() ? "was simulated and " : "") + ending;
  }
}
