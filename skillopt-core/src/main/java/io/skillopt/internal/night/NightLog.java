package io.skillopt.internal.night;

import io.skillopt.internal.config.Keys;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.io.Json;
import io.skillopt.internal.io.Node;
import io.skillopt.internal.io.StoredFile;
import io.skillopt.internal.model.NightSummary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A project's count and history of nights. The peer's are taken over once and never written. */
final class NightLog {
  private static final int MAX_HISTORY = 365;

  private final StoredFile file;
  private final List<NightSummary> history = new ArrayList<>();
  private int nights;
  private String model = "";
  private int waitingSessions = -1;

  private NightLog(Host host) {
    file = new StoredFile(host.stateDir().resolve("nights.json"), "skillopt.nights", 1);
  }

  static NightLog open(Host host) throws IOException {
    return new NightLog(host)
        .file
        .read(root -> read(host, root), host::warn)
        .orElseGet(() -> ofPeer(host));
  }

  Path path() {
    return file.path();
  }

  int nights() {
    return nights;
  }

  List<NightSummary> history() {
    return List.copyOf(history);
  }

  /** Returns the backend and model of the last real night, or empty text. */
  String model() {
    return model;
  }

  /** Returns how many sessions a night that now waits for answers has mined, if there is one. */
  OptionalInt waitingSessions() {
    return waitingSessions < 0 ? OptionalInt.empty() : OptionalInt.of(waitingSessions);
  }

  void waitWith(int sessions) throws IOException {
    waitingSessions = sessions;
    save();
  }

  void add(NightSummary night, String modelKey) throws IOException {
    nights = night.night();
    history.add(night);
    history.subList(0, Math.max(0, history.size() - MAX_HISTORY)).clear();
    if (!night.simulated() && night.failure().isEmpty()) {
      model = modelKey;
      waitingSessions = -1;
    }
    save();
  }

  static Map<String, @Nullable Object> json(NightSummary night) {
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
        night.failure());
  }

  private void save() throws IOException {
    file.write(
        Json.object(
            "night",
            nights,
            "model",
            model,
            "waiting_sessions",
            waitingSessions,
            "history",
            history.stream().map(NightLog::json).toList()));
  }

  private static NightLog read(Host host, Node root) {
    NightLog log = new NightLog(host);
    log.nights = root.get("night").number().intValue();
    log.model = root.get("model").text();
    log.waitingSessions = root.get("waiting_sessions").number().intValue();
    log.history.addAll(root.get("history").items(NightLog::summary));
    return log;
  }

  private static NightSummary summary(Node node) {
    Instant time =
        node.get("time").isPresent() ? Instant.parse(node.get("time").text()) : Instant.EPOCH;
    return new NightSummary(
        node.get("night").number().intValue(),
        time,
        node.get("accepted").flag(),
        node.get("simulated").flag(),
        node.get("baseline").number().doubleValue(),
        node.get("candidate").number().doubleValue(),
        node.get("n_tasks").number().intValue(),
        node.get("tokens").number().longValue(),
        node.get("staging").text(),
        node.get("failure").text());
  }

  /** The peer keeps one history for all projects; a night is ours if it staged here or nowhere. */
  private static NightLog ofPeer(Host host) {
    NightLog log = new NightLog(host);
    Path state = host.context().get(Keys.STATE_DIR).resolve("state.json");
    Path project = host.context().project();
    try {
      Node root = Files.exists(state) ? Json.parse(Files.readAllBytes(state)) : new Node(null);
      if (root.get("last_harvest").get(project.toString()).isPresent()) {
        log.nights = root.get("night").number().intValue();
        root.get("history").items(NightLog::summary).stream()
            .filter(
                night -> night.staging().isEmpty() || Path.of(night.staging()).startsWith(project))
            .forEach(log.history::add);
      }
    } catch (IOException | IllegalArgumentException e) {
      host.warn(state + " cannot be read, so SkillOpt-Sleep's nights are not counted");
    }
    return log;
  }
}
