package io.skillopt.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.source.Feedback;
import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Turn;
import io.skillopt.api.source.Warning;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.support.AtomicFiles;
import io.skillopt.support.Hashes;
import io.skillopt.support.Json;
import io.skillopt.support.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

  public synchronized void record(String sessionId, Turn turn) throws IOException {
    append(
        sessionId,
        Json.object(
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
      record(sessionId, feedback);
    }
  }

  public synchronized void record(String sessionId, Feedback feedback) throws IOException {
    if (!Files.exists(file(sessionId))) {
      throw SkilloptException.refused(
          "unknown_session", "record a turn of this session before its feedback");
    }
    append(
        sessionId,
        Json.object(
            "time",
            workspace.now(),
            "rating",
            feedback.isPositive() ? 1 : feedback.isNegative() ? -1 : 0,
            "note",
            redact(feedback.text())));
  }

  public void harvest(Harvest harvest) throws IOException {
    for (Path file : files()) {
      read(file, harvest).ifPresent(harvest::add);
    }
  }

  private void append(String sessionId, Map<String, @Nullable Object> line) throws IOException {
    Path file = file(sessionId);
    if (!Files.exists(file)) {
      forgetOldSessions();
      AtomicFiles.write(
          file, Json.compact(Json.object("format", FORMAT, "version", 1, "id", redact(sessionId))));
    }
    // The line break comes first, so that a line torn by a crash never swallows the next.
    Files.write(file, ("\n" + Json.compact(line)).getBytes(UTF_8), StandardOpenOption.APPEND);
  }

  private void forgetOldSessions() throws IOException {
    Path stamp = folder.resolve("tidied");
    Instant now = Instant.now(); // File times follow the real clock.
    if (Files.exists(stamp)
        && Files.getLastModifiedTime(stamp).toInstant().isAfter(now.minus(Duration.ofDays(1)))) {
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
    for (String text : new String(Files.readAllBytes(file), UTF_8).lines().toList()) {
      try {
        Node line = Json.parse(text);
        if (session == null) {
          session = SessionDigest.builder(line.get("id").text(), workspace.project().toString());
          continue;
        }
        Instant time = Instant.parse(line.get("time").text());
        session.activeAt(time);
        if (!line.get("rating").isPresent()) {
          turns.add(turn(line, time));
        } else if (!turns.isEmpty()) {
          turns.get(turns.size() - 1).feedback(feedback(line));
        }
      } catch (JsonProcessingException | IllegalArgumentException | DateTimeException e) {
        harvest.warn(Warning.of("recorded.bad-line", file, "a line cannot be read"));
      }
    }
    return Optional.ofNullable(session)
        .map(
            found -> {
              turns.forEach(turn -> found.turn(turn.build()));
              return found.build();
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
    return folder.resolve(Hashes.sha256(sessionId).substring(0, 24) + ".jsonl");
  }

  private String redact(String text) {
    return workspace.redact(text);
  }
}
