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
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A project's count and history of nights. */
public final class NightLog {
  public static final Binding<NightSummary> NIGHT =
      new Binding<>(NightSummary.class).key("tasks", "n_tasks");
  public static final Binding<NightReport.Spend> SPEND = new Binding<>(NightReport.Spend.class);

  private static final Binding<Waiting> WAITING =
      new Binding<>(Waiting.class).nested("spend", SPEND);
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

  private void save() throws IOException {
    file.write(
        Json.object(
            "night",
            nights,
            "model",
            model,
            "waiting",
            waiting == null ? null : WAITING.write(waiting),
            "history",
            NIGHT.write(history)));
  }

  private static NightLog read(StoredFile file, Node root) {
    NightLog log = new NightLog(file);
    log.nights = root.get("night").integer();
    log.model = root.get("model").text();
    Node waiting = root.get("waiting");
    log.waiting = waiting.isPresent() ? WAITING.read(waiting) : null;
    log.history.addAll(root.get("history").items(NIGHT::read));
    return log;
  }
}
