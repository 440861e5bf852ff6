package io.skillopt.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.source.Feedback;
import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Step;
import io.skillopt.api.source.Turn;
import io.skillopt.api.source.Warning;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.support.AtomicFiles;
import io.skillopt.support.Json;
import io.skillopt.support.Node;
import io.skillopt.support.SessionIds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps recorded turns, redacted, as a file of JSON lines for each session, and reads them back.
 */
public final class RecordedSessions {
  /** The name of the source that reads them. */
  public static final String SOURCE = "recorded";

  private static final String FORMAT = "skillopt.session";
  private static final Duration KEPT = Duration.ofDays(90);

  private final Workspace workspace;
  private final Path folder;

  public RecordedSessions(Workspace workspace, StateFolder state) {
    this.workspace = workspace;
    folder = state.path().resolve("recorded");
  }

  /** Returns the turn's id. */
  public String record(String sessionId, Turn turn) throws IOException {
    String id = Long.toHexString(ThreadLocalRandom.current().nextLong());
    append(
        sessionId,
        Json.object(
            "turn",
            id,
            "time",
            turn.time(),
            "prompts",
            turn.prompts().stream().map(this::redact).toList(),
            "refusals",
            IntStream.range(0, turn.prompts().size()).filter(turn::isRefusal).boxed().toList(),
            "answer",
            redact(turn.answer()),
            "tools",
            turn.tools().stream().map(this::redact).toList(),
            "ending",
            turn.ending()));
    for (Feedback feedback : turn.feedback()) {
      append(sessionId, line(id, feedback));
    }
    return id;
  }

  /** Adds feedback to a turn, or with empty text to the latest. */
  public void record(String sessionId, String turn, Feedback feedback) throws IOException {
    if (!Files.exists(file(sessionId))) {
      throw SkilloptException.refused(
          "unknown_session", "record a turn of this session before its feedback");
    }
    if (!turn.isEmpty()
        && !new String(Files.readAllBytes(file(sessionId)), UTF_8)
            .contains("{\"turn\":" + Json.compact(turn) + ",")) {
      throw SkilloptException.refused(
          "unknown_turn", "this session has no turn with that id; pass what record returned");
    }
    append(sessionId, line(turn, feedback));
  }

  /** Adds a step that has been cleaned. */
  public void record(String sessionId, Step step) throws IOException {
    append(
        sessionId,
        Json.object(
            "time",
            step.time(),
            "step",
            step.kind(),
            "tool",
            step.tool(),
            "subject",
            step.subject(),
            "outcome",
            step.outcome(),
            "error",
            step.output()));
  }

  /** Deletes a session, and returns whether there was one. */
  public boolean forget(String sessionId) throws IOException {
    return Files.deleteIfExists(file(sessionId));
  }

  private Map<String, @Nullable Object> line(String turn, Feedback feedback) {
    return Json.object(
        "turn",
        turn,
        "time",
        workspace.now(),
        "rating",
        feedback.isPositive() ? 1 : feedback.isNegative() ? -1 : 0,
        "note",
        redact(feedback.text()));
  }

  public void harvest(Harvest harvest) throws IOException {
    for (Path file : files()) {
      read(file, harvest).ifPresent(harvest::add);
    }
  }

  private void append(String sessionId, Map<String, @Nullable Object> line) throws IOException {
    Path file = file(sessionId);
    String header = "";
    if (!Files.exists(file)) {
      forgetOldSessions();
      header =
          "\n" + Json.compact(Json.object("format", FORMAT, "version", 1, "id", redact(sessionId)));
    }
    // Nothing is ever overwritten, as another replica may be starting the same session. The line
    // break comes first, so that a line torn by a crash never swallows the next.
    AtomicFiles.append(file, header + "\n" + Json.compact(line));
  }

  /** Deletes the sessions that are past their time. It looks once a day. */
  public void forgetOldSessions() throws IOException {
    Path stamp = folder.resolve("tidied");
    Instant now = Instant.now(); // File times follow the real clock.
    if (Files.exists(stamp)
        ? Files.getLastModifiedTime(stamp).toInstant().isAfter(now.minus(Duration.ofDays(1)))
        : !Files.isDirectory(folder)) {
      return;
    }
    AtomicFiles.write(stamp, "");
    for (Path file : files()) {
      if (Files.getLastModifiedTime(file).toInstant().isBefore(now.minus(KEPT))) {
        Files.deleteIfExists(file);
      }
    }
  }

  private Optional<SessionDigest> read(Path file, Harvest harvest) throws IOException {
    SessionDigest.Builder session = null;
    List<Turn.Builder> turns = new ArrayList<>();
    Map<String, Turn.Builder> byId = new HashMap<>();
    List<Step> steps = new ArrayList<>();
    for (String text :
        new String(Files.readAllBytes(file), UTF_8)
            .lines()
            .filter(line -> !line.isBlank())
            .toList()) {
      try {
        Node line = Json.parse(text);
        if (session == null) {
          String id = line.get("id").text();
          String name = String.valueOf(file.getFileName()).replace(".jsonl", "");
          session =
              SessionDigest.builder(
                  SessionIds.hash(id).equals(name) ? id : SessionIds.HASHED + name,
                  workspace.project().toString());
        }
        if (line.get("format").isPresent()) {
          continue;
        }
        Instant time = Instant.parse(line.get("time").text());
        session.activeAt(time);
        if (line.get("step").isPresent()) {
          steps.add(
              Step.of(
                      time,
                      line.get("tool").text(),
                      line.get("step").word(Step.Kind.class),
                      line.get("subject").text())
                  .ended(line.get("outcome").word(Step.Outcome.class), line.get("error").text()));
        } else if (!line.get("rating").isPresent()) {
          turns.add(turn(line, time));
          byId.put(line.get("turn").text(), turns.get(turns.size() - 1));
        } else if (!turns.isEmpty()) {
          String id = line.get("turn").text();
          Turn.Builder latest = turns.get(turns.size() - 1);
          (id.isEmpty() ? latest : byId.getOrDefault(id, latest)).feedback(feedback(line));
        }
      } catch (JsonProcessingException | IllegalArgumentException | DateTimeException e) {
        harvest.warn(Warning.of("recorded.bad-line", file, "a line cannot be read"));
      }
    }
    return Optional.ofNullable(session)
        .map(
            found -> {
              turns.forEach(turn -> found.turn(turn.build()));
              SessionDigest digest = found.build();
              // A turn is recorded when it ends, so its steps may be older than it.
              Instant start = turns.isEmpty() ? Instant.EPOCH : digest.turns().get(0).time();
              harvest.addSteps(
                  digest,
                  steps.stream()
                      .map(
                          step ->
                              step.time().isBefore(start)
                                  ? Step.of(start, step.tool(), step.kind(), step.subject())
                                      .ended(step.outcome(), step.output())
                                  : step)
                      .toList());
              return digest;
            });
  }

  private static Turn.Builder turn(Node line, Instant time) {
    String ending = line.get("ending").text();
    Turn.Builder turn =
        Turn.builder(time)
            .answer(line.get("answer").text())
            .ending(ending.equals(Turn.UNKNOWN) ? Turn.COMPLETED : ending);
    List<String> prompts = line.get("prompts").items(Node::text);
    List<Integer> refusals = line.get("refusals").items(Node::integer);
    for (int i = 0; i < prompts.size(); i++) {
      if (refusals.contains(i)) {
        turn.refusal(prompts.get(i));
      } else {
        turn.prompt(prompts.get(i));
      }
    }
    line.get("tools").items(Node::text).forEach(turn::tool);
    return turn;
  }

  private static Feedback feedback(Node line) {
    int rating = line.get("rating").integer();
    String note = line.get("note").text();
    return rating > 0
        ? Feedback.positive(note)
        : rating < 0 ? Feedback.negative(note) : Feedback.remark(note);
  }

  private List<Path> files() throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(".jsonl")).sorted().toList();
    }
  }

  private Path file(String sessionId) {
    return folder.resolve(SessionIds.hash(sessionId) + ".jsonl");
  }

  private String redact(String text) {
    return workspace.redact(text);
  }
}
