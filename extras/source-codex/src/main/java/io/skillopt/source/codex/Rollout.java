package io.skillopt.source.codex;

import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Turn;
import io.skillopt.support.source.Automation;
import io.skillopt.support.source.Records;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the records of one thread into a session, in the paginated schema and the legacy one.
 *
 * <p>Prompts and answers come only from {@code event_msg} records. The {@code response_item}
 * messages also carry instruction files, hook feedback and summaries under the same roles, so they
 * give nothing but the names of tools and skills.
 */
final class Rollout {
  static final JsonFields FIELDS =
      JsonFields.of(
          "type",
          "timestamp",
          "ordinal",
          "payload.type",
          "payload.id",
          "payload.cwd",
          "payload.source",
          "payload.thread_source",
          "payload.git.branch",
          "payload.git.commit_hash",
          "payload.git.repository_url",
          "payload.forked_from_id",
          "payload.history_base.end_ordinal_exclusive",
          "payload.turn_id",
          "payload.started_at",
          "payload.num_turns",
          "payload.questions.answer",
          "payload.message",
          "payload.phase",
          "payload.last_agent_message",
          "payload.error.message",
          "payload.name",
          "payload.role",
          "payload.content.text",
          "payload.item.type",
          "payload.item.content.type",
          "payload.item.content.text",
          "payload.item.content.name");

  private static final Pattern SKILL = Pattern.compile("<skill>\\s*<name>([^<\\n]{1,200})</name>");
  private static final Pattern UUID_V7 = Pattern.compile("[0-9a-f]{8}-[0-9a-f]{4}-7.*");
  private static final int UUID_TIME_CHARS = 13;
  private static final String IMPORTED_TURN = "external-import-";

  /** Whose turn is being read. */
  private enum Origin {
    OWN,
    IMPORTED,
    INHERITED
  }

  /**
   * A turn that has not been taken back.
   *
   * @param ordinal the number of its first message's record
   * @param pause between the end of the turn before and that message
   */
  private record Kept(Turn.Builder turn, long ordinal, Origin origin, Duration pause) {}

  private final JsonValue meta;
  private final SessionDigest.Builder session;
  private final String forkId;
  private final Deque<Kept> turns = new ArrayDeque<>();
  private Instant time;
  private Instant importedTime = Instant.EPOCH;
  private Instant answered = Instant.EPOCH;
  private long ordinal;
  private Turn.@Nullable Builder turn;
  private boolean marksTurns;
  private Origin origin = Origin.OWN;

  Rollout(JsonValue header) {
    meta = header.get("payload");
    session =
        SessionDigest.builder(meta.get("id").text(), meta.get("cwd").text())
            .branch(meta.get("git").get("branch").text())
            .commit(meta.get("git").get("commit_hash").text())
            .remote(meta.get("git").get("repository_url").text())
            .headless(isHeadless());
    forkId = meta.get("forked_from_id").isPresent() ? meta.get("id").text() : "";
    time = header.get("timestamp").time().orElse(Instant.EPOCH);
  }

  /** Takes back the turns that the thread's next file, which has this header, does not build on. */
  void revertTo(JsonValue header) {
    long end = header.get("payload").get("history_base").get("end_ordinal_exclusive").number();
    while (!turns.isEmpty() && turns.getLast().ordinal() >= end) {
      turns.removeLast();
    }
    turn = null;
  }

  void add(JsonValue record) {
    time = record.get("timestamp").time().orElse(time);
    ordinal = record.get("ordinal").number();
    JsonValue payload = record.get("payload");
    String type = record.get("type").text();
    switch (type + "/" + payload.get("type").text()) {
      case "event_msg/task_started", "event_msg/turn_started" -> start(payload);
      case "event_msg/thread_rolled_back" -> rollBack(payload.get("num_turns").number());
      case "retained_context/verified_answer" -> addNotes(payload.get("questions"));
      default -> {
        if (type.equals("event_msg") && origin == Origin.IMPORTED) {
          addImported(payload);
        } else if (type.equals("event_msg") && origin == Origin.OWN) {
          addEvent(payload);
        } else if (type.equals("response_item") && origin == Origin.OWN) {
          addResponseItem(payload);
        }
      }
    }
  }

  private void start(JsonValue event) {
    turn = null;
    marksTurns = true;
    String id = event.get("turn_id").text();
    if (id.startsWith(IMPORTED_TURN)) {
      origin = forkId.isEmpty() ? Origin.IMPORTED : Origin.INHERITED;
      importedTime = event.get("started_at").time().orElse(time);
    } else {
      origin = isOlderThanFork(id) ? Origin.INHERITED : Origin.OWN;
    }
  }

  private void rollBack(long count) {
    for (long left = count; left > 0 && !turns.isEmpty(); left--) {
      turns.removeLast();
    }
    turn = null;
  }

  /** A legacy fork copies its parent's turns under new times; only their ids tell their age. */
  private boolean isOlderThanFork(String turnId) {
    return UUID_V7.matcher(forkId).matches()
        && UUID_V7.matcher(turnId).matches()
        && turnId.substring(0, UUID_TIME_CHARS).compareTo(forkId.substring(0, UUID_TIME_CHARS)) < 0;
  }

  private void addEvent(JsonValue event) {
    switch (event.get("type").text()) {
      case "user_message" -> addPrompt(event.get("message").text());
      case "item_completed" -> addItem(event.get("item"));
      case "agent_message" -> {
        // Rollouts from before turns were marked have no other record of the answer.
        if (!marksTurns && turn != null && !event.get("phase").is("commentary")) {
          turn.answer(event.get("message").text().strip()).ending(Turn.COMPLETED);
          answered = time;
          session.activeAt(time);
        }
      }
      case "task_complete", "turn_complete" ->
          end(
              event.get("error").isPresent() ? Turn.FAILED : Turn.COMPLETED,
              event.get("last_agent_message").text());
      case "turn_aborted" -> end(Turn.INTERRUPTED, "");
      default -> {}
    }
  }

  private void addItem(JsonValue item) {
    if (!item.get("type").is("UserMessage")) {
      return;
    }
    for (JsonValue block : item.get("content").items()) {
      if (block.get("type").is("skill") && block.get("name").isText()) {
        session.skill(block.get("name").text());
      }
    }
    addPrompt(Records.text(item.get("content")));
  }

  /** A message that nobody typed still starts a turn, since a rollback counts it. */
  private void addPrompt(String message) {
    if (turn == null || !marksTurns) {
      turn = Turn.builder(origin == Origin.IMPORTED ? importedTime : time);
      turns.add(new Kept(turn, ordinal, origin, Duration.between(answered, time)));
    }
    String typed = origin == Origin.IMPORTED ? ImportedText.prompt(message) : TypedText.of(message);
    if (!typed.isEmpty()) {
      turn.prompt(typed);
    }
  }

  private void addNotes(JsonValue questions) {
    for (JsonValue question : questions.items()) {
      String note = TypedText.note(question.get("answer").text());
      if (turn != null && !note.isEmpty()) {
        turn.prompt(note);
      }
    }
  }

  private void addImported(JsonValue event) {
    switch (event.get("type").text()) {
      case "user_message" -> addPrompt(event.get("message").text());
      case "item_completed" -> addItem(event.get("item"));
      case "agent_message" -> {
        if (turn != null) {
          ImportedText.addReply(turn.ending(Turn.COMPLETED), event.get("message").text());
        }
      }
      default -> {}
    }
  }

  private void addResponseItem(JsonValue item) {
    JsonValue type = item.get("type");
    if (turn != null
        && (type.is("function_call") || type.is("custom_tool_call"))
        && item.get("name").isText()) {
      turn.tool(item.get("name").text());
    } else if (type.is("message") && item.get("role").is("user")) {
      for (JsonValue block : item.get("content").items()) {
        Matcher skill = SKILL.matcher(block.get("text").text());
        if (skill.lookingAt()) {
          session.skill(skill.group(1));
        }
      }
    }
  }

  private void end(String ending, String answer) {
    if (turn != null) {
      turn.ending(ending).answer(ending.equals(Turn.COMPLETED) ? answer.strip() : "");
      answered = time;
      session.activeAt(time);
    }
    turn = null;
  }

  private boolean isHeadless() {
    return meta.get("source").is("exec");
  }

  private boolean isDriven() {
    return isHeadless()
        && Automation.drives(
            turns.stream()
                .map(
                    kept ->
                        new Automation.Message(
                            String.join("\n", kept.turn().build().prompts()), kept.pause()))
                .toList());
  }

  /** Returns the thread, after the copy of the session that it was imported from, if it was. */
  List<SessionDigest> finish(Imports imports) {
    Optional<SessionDigest.Builder> copy =
        imports.copyOfOriginal(meta.get("id").text(), meta.get("cwd").text());
    // With its first turn alone, a program's session is treated as any one-shot script is.
    for (Kept kept : isDriven() ? List.of(turns.getFirst()) : turns) {
      Turn built = kept.turn().build();
      if (kept.origin() == Origin.OWN) {
        session.turn(built);
      } else if (!built.prompts().isEmpty() || !built.answer().isEmpty()) {
        copy.orElse(session).turn(built);
      }
    }
    return Stream.concat(copy.stream(), Stream.of(session))
        .map(SessionDigest.Builder::build)
        .toList();
  }
}
