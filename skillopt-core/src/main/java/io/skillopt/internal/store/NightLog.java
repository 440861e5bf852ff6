package io.skillopt.internal.store;

import io.skillopt.internal.domain.NightReport;
import io.skillopt.internal.domain.NightSummary;
import io.skillopt.support.Json;
import io.skillopt.support.Node;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A project's count and history of nights. */
public final class NightLog {
  private static final int MAX_HISTORY = 365;

  /**
   * A night that waits for answers. Each run repeats it from the answers given so far, so its
   * prompts must stay the same.
   *
   * @param asOf no later turn is read
   * @param mined whether its sessions are mined and used up
   * @param lessons the ids of those that it found
   * @param spend what that mining cost
   */
  public record Waiting(
      Instant asOf,
      boolean mined,
      String agent,
      int sessions,
      Set<String> lessons,
      List<NightReport.Spend> spend) {}

  /** Nights that were run before there was a log. */
  public record Earlier(int nights, List<NightSummary> history) {}

  private final StoredFile file;
  private final List<NightSummary> history = new ArrayList<>();
  private int nights;
  private String model = "";
  private @Nullable Waiting waiting;

  private NightLog(StoredFile file) {
    this.file = file;
  }

  public static NightLog open(StateFolder state, Supplier<Earlier> earlier) throws IOException {
    StoredFile file = state.file("nights.json", "skillopt.nights", 1);
    return file.read(root -> read(file, root))
        .orElseGet(
            () -> {
              NightLog log = new NightLog(file);
              Earlier before = earlier.get();
              log.nights = before.nights();
              log.history.addAll(before.history());
              return log;
            });
  }

  public Path path() {
    return file.path();
  }

  public int nights() {
    return nights;
  }

  public List<NightSummary> history() {
    return List.copyOf(history);
  }

  /** Returns the backend and model of the last real night, or empty text. */
  public String model() {
    return model;
  }

  public Optional<Waiting> waiting() {
    return Optional.ofNullable(waiting);
  }

  public void waitWith(Waiting night) throws IOException {
    waiting = night;
    save();
  }

  public void add(NightSummary night, String modelKey) throws IOException {
    nights = night.night();
    history.add(night);
    history.subList(0, Math.max(0, history.size() - MAX_HISTORY)).clear();
    if (!night.simulated() && night.failure().isEmpty()) {
      model = modelKey;
      waiting = null;
    }
    save();
  }

  public static Map<String, @Nullable Object> json(NightSummary night) {
    return Json.object(
        "night",
        night.night(),
        "accepted",
        night.accepted(),
        "baseline",
        night.baseline(),
        "candidate",
        night.candidate(),
        "n_tasks",
        night.tasks(),
        "staging",
        night.staging(),
        "time",
        night.time(),
        "simulated",
        night.simulated(),
        "tokens",
        night.tokens(),
        "failure",
        night.failure(),
        "backend",
        night.backend());
  }

  private void save() throws IOException {
    file.write(
        Json.object(
            "night",
            nights,
            "model",
            model,
            "waiting",
            waiting == null
                ? null
                : Json.object(
                    "as_of",
                    waiting.asOf(),
                    "mined",
                    waiting.mined(),
                    "sessions",
                    waiting.sessions(),
                    "agent",
                    waiting.agent(),
                    "lessons",
                    waiting.lessons(),
                    "spend",
                    waiting.spend().stream().map(NightLog::json).toList()),
            "history",
            history.stream().map(NightLog::json).toList()));
  }

  public static Map<String, @Nullable Object> json(NightReport.Spend spend) {
    return Json.object(
        "stage",
        spend.stage(),
        "calls",
        spend.calls(),
        "cached",
        spend.cached(),
        "failed",
        spend.failed(),
        "input_tokens",
        spend.inputTokens(),
        "output_tokens",
        spend.outputTokens(),
        "estimated",
        spend.estimated());
  }

  private static NightReport.Spend spend(Node node) {
    return new NightReport.Spend(
        node.get("stage").text(),
        node.get("calls").integer(),
        node.get("cached").integer(),
        node.get("failed").integer(),
        node.get("input_tokens").number().longValue(),
        node.get("output_tokens").number().longValue(),
        node.get("estimated").flag());
  }

  private static NightLog read(StoredFile file, Node root) {
    NightLog log = new NightLog(file);
    log.nights = root.get("night").integer();
    log.model = root.get("model").text();
    Node waiting = root.get("waiting");
    if (waiting.isPresent()) {
      log.waiting =
          new Waiting(
              waiting.get("as_of").time(),
              waiting.get("mined").flag(),
              waiting.get("agent").text(),
              waiting.get("sessions").integer(),
              Set.copyOf(waiting.get("lessons").items(Node::text)),
              waiting.get("spend").items(NightLog::spend));
    }
    log.history.addAll(root.get("history").items(NightLog::summary));
    return log;
  }

  public static NightSummary summary(Node node) {

    return new NightSummary(
        node.get("night").integer(),
        node.get("time").time(),
        node.get("accepted").flag(),
        node.get("simulated").flag(),
        node.get("baseline").number().doubleValue(),
        node.get("candidate").number().doubleValue(),
        node.get("n_tasks").integer(),
        node.get("tokens").number().longValue(),
        node.get("staging").text(),
        node.get("failure").text(),
        node.get("backend").text());
  }
}
