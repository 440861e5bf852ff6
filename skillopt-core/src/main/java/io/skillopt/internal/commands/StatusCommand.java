package io.skillopt.internal.commands;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Result;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Rules;
import io.skillopt.internal.domain.NightSummary;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.llm.NightStopped;
import io.skillopt.internal.report.Phrases;
import io.skillopt.internal.settings.Keys;
import io.skillopt.internal.store.NightLog;
import io.skillopt.internal.store.ProjectLock;
import io.skillopt.support.Json;
import io.skillopt.support.Node;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@code status} command. */
final class StatusCommand {
  private static final int TAIL = 5;

  private StatusCommand() {}

  static Result of(Host host) throws IOException, InterruptedException {
    NightLog log = host.wiring().books(false).log();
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
            NightLog.NIGHT.write(
                history.subList(Math.max(0, history.size() - TAIL), history.size())),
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
    data.put("running", ProjectLock.isHeld(host.state()));
    data.put("waiting", log.waiting().isPresent());
    data.put("schedule", ScheduleStatus.of(host));
    return Result.of(
            data,
            text(
                new Node(data),
                history,
                new Rules(host).read().rules(),
                host.context().clock().getZone()))
        .withExitCode(data.containsKey("staging_error") ? 1 : 0);
  }

  private static String backendProblem(Host host) throws InterruptedException {
    try {
      host.wiring().calls().check();
      return "";
    } catch (NightStopped | SkilloptException e) {
      return String.valueOf(e.getMessage());
    }
  }

  private static String text(
      Node data, List<NightSummary> history, List<Rule> pending, ZoneId zone) {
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
            + (data.get("waiting").flag()
                ? "; the next waits for answers, and `skillopt run` says where"
                : history.isEmpty()
                    ? "; start with `skillopt init`"
                    : "; " + last(history.get(history.size() - 1), zone)));
    if (data.get("running").flag()) {
      lines.add("Running:  a night is under way");
    }
    lines.add("Schedule: " + data.get("schedule").get("summary").text());
    lines.add(
        "Pending:  "
            + (pending.isEmpty()
                ? "nothing"
                : Phrases.count(Rule.byOffer(pending).size(), "offer")
                    + "; go through them with `skillopt review`\n"
                    + RuleLines.byStanding(pending).stripTrailing()));
    if (data.get("latest_report").isPresent()) {
      lines.add("Report:   " + data.get("latest_report").value());
    }
    if (data.get("staging_error").isPresent()) {
      lines.add("Error:    " + data.get("staging_error").value());
    }
    return String.join("\n", lines);
  }

  private static String last(NightSummary night, ZoneId zone) {
    String ending =
        !night.failure().isEmpty()
            ? "failed: " + night.failure()
            : night.accepted() ? "proved a rule" : "proved nothing";
    String when =
        night.time().equals(Instant.EPOCH)
            ? ""
            : "ran at "
                + Phrases.time(night.time(), zone)
                + (night.backend().isEmpty() ? "" : " on " + night.backend())
                + (night.simulated() ? ", simulated," : "")
                + " and ";
    return "the last " + when + ending;
  }
}
