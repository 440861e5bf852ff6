package io.skillopt.source.claude;

import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.JsonLines;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.Turn;
import io.skillopt.support.source.Automation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The exchanges in one file. Records are told apart by their top-level type, never by a message's
 * role, and types that are not known here are ignored.
 *
 * <p>A rewind writes nothing: the next record just names an earlier parent. So each record is filed
 * under the exchange that it goes on from, and the session is the line that leads to the last one.
 */
final class Transcript {
  private final Map<String, Optional<Exchange>> exchangeByRecord = new HashMap<>();
  private final Set<String> seen = new HashSet<>();
  private final Map<String, QuestionDialog> dialogs = new HashMap<>();
  private final MessageQueue queue = new MessageQueue();
  private final List<Exchange> own = new ArrayList<>();

  /** The exchange that the last record goes on from. */
  private @Nullable Exchange last;

  /** The exchange that the agent's words belong to. */
  private @Nullable Exchange current;

  private Instant now;
  private int inherited;
  private String branch = "";
  private boolean scripted;
  private boolean interactive;
  private boolean attended;
  private String damage = "";

  /** The file's own time stands in until a record has one. */
  private Transcript(Instant modified) {
    now = modified;
  }

  static Transcript read(Harvest harvest, Path file) throws IOException {
    Transcript transcript = new Transcript(Files.getLastModifiedTime(file).toInstant());
    try (JsonLines lines = harvest.lines(file, TranscriptFields.FIELDS)) {
      while (lines.next()) {
        transcript.accept(lines.record());
      }
      transcript.damage = lines.damage().orElse("");
    }
    transcript.finish();
    return transcript;
  }

  /** Returns how many exchanges at the start say themselves that they were copied. */
  int inherited() {
    return inherited;
  }

  List<Exchange> notMarkedInherited() {
    return own;
  }

  String branch() {
    return branch;
  }

  boolean isHeadless() {
    return scripted && !interactive;
  }

  /** Describes the bad lines, or is empty. */
  String damage() {
    return damage;
  }

  private void finish() {
    Exchange exchange = last;
    for (; exchange != null && !exchange.isInherited(); exchange = exchange.previous()) {
      own.add(exchange);
    }
    for (; exchange != null; exchange = exchange.previous()) {
      inherited++;
    }
    Collections.reverse(own);
    // With its first turn alone, a program's session is treated as any one-shot script is.
    if (isHeadless()
        && !attended
        && Automation.drives(own.stream().map(Exchange::opening).toList())) {
      own.subList(1, own.size()).clear();
    }
  }

  private void accept(JsonValue record) {
    String uuid = record.get("uuid").text();
    if (record.get("isSidechain").isTrue() || (!uuid.isEmpty() && !seen.add(uuid))) {
      return;
    }
    goOnFrom(record.get("parentUuid").text());
    switch (record.get("type").text()) {
      case "user" -> user(record);
      case "assistant" -> assistant(record);
      case "attachment" -> attachment(record);
      case "system" -> system(record);
      case "queue-operation" ->
          queue.accept(record).ifPresent(typed -> running(record).tookFromQueue(typed));
      default -> {}
    }
    if (!uuid.isEmpty()) {
      exchangeByRecord.put(uuid, Optional.ofNullable(last));
    }
  }

  /** A parent that is not known is a record that was just passed over. */
  private void goOnFrom(String parent) {
    Optional<Exchange> here = Optional.ofNullable(last);
    Optional<Exchange> known = parent.isEmpty() ? null : exchangeByRecord.putIfAbsent(parent, here);
    if (known != null && !known.equals(here)) {
      last = known.orElse(null);
      current = last;
    }
  }

  private void user(JsonValue record) {
    JsonValue content = record.get("message").get("content");
    boolean midTurn = toolResults(record);
    String text = Typed.textOf(content);
    if (text.isEmpty()) {
      return;
    }
    recordedElsewhere(text, false);
    if (!mayBeTyped(record)) {
      return;
    }
    boolean human = record.get("origin").get("kind").is("human");
    attended |= human;
    if (text.startsWith("[Request interrupted by user") && (!human || text.endsWith("]"))) {
      attended = true;
      if (current != null) {
        current.broke(Turn.INTERRUPTED);
      }
    } else if (record.get("planContent").isPresent() || Typed.isPlan(text)) {
      Exchange exchange = open(record);
      Typed.onPlan(text).ifPresent(exchange::typed);
    } else if (midTurn) {
      Typed.of(text, human).ifPresent(note -> running(record).typed(note));
    } else {
      Optional<Typed> typed = Typed.of(text, human);
      if (typed.isPresent()) {
        open(record).typed(typed.get());
      } else if (text.startsWith("<bash-input>")) {
        // What the agent says about a shell command's output answers no prompt.
        current = null;
      }
    }
  }

  /** Takes the person's words from a record's tool results, and returns whether it has results. */
  private boolean toolResults(JsonValue record) {
    boolean any = false;
    for (JsonValue block : record.get("message").get("content").items()) {
      if (block.get("type").is("tool_result")) {
        any = true;
        QuestionDialog dialog = dialogs.remove(block.get("tool_use_id").text());
        if (dialog != null && !block.get("is_error").isTrue()) {
          for (String answer : dialog.typedIn(Typed.textOf(block.get("content")))) {
            Typed.of(answer, true).ifPresent(typed -> running(record).typed(typed));
          }
        }
      }
    }
    Optional<Typed> reason = any ? Refusal.reason(record) : Optional.empty();
    if (reason.isPresent()) {
      attended = true;
      running(record).refused(reason.get());
    }
    return any;
  }

  private void attachment(JsonValue record) {
    JsonValue attachment = record.get("attachment");
    if (attachment.get("type").is("queued_command")) {
      String text = Typed.textOf(attachment.get("prompt"));
      recordedElsewhere(text, true);
      if (attachment.get("commandMode").is("prompt")
          && mayBeTyped(record)
          && mayBeTyped(attachment)) {
        Typed.of(text, attachment.get("origin").isPresent())
            .ifPresent(typed -> running(record).typed(typed));
      }
    }
  }

  /** A message's own record says who wrote it, so it takes the place of the queue's copy. */
  private void recordedElsewhere(String text, boolean midTurn) {
    queue.recordedElsewhere(text);
    if (current != null) {
      current.dropQueued(text, midTurn);
    }
  }

  /** Returns the exchange that something typed in the middle of a turn belongs to. */
  private Exchange running(JsonValue record) {
    Exchange exchange = current != null ? current : open(record);
    exchange.activeAt(record.get("timestamp"));
    return exchange;
  }

  private static boolean mayBeTyped(JsonValue record) {
    JsonValue origin = record.get("origin").get("kind");
    return (!origin.isPresent() || origin.is("human"))
        && !record.get("isMeta").isTrue()
        && !record.get("isCompactSummary").isTrue()
        && !record.get("isVisibleInTranscriptOnly").isTrue();
  }

  private Exchange open(JsonValue record) {
    now = record.get("timestamp").time().orElse(now);
    Exchange exchange = new Exchange(record.get("uuid").text(), now, last);
    last = exchange;
    current = exchange;
    if (record.get("forkedFrom").isPresent()) {
      exchange.markInherited();
    }
    branch = record.get("gitBranch").isText() ? record.get("gitBranch").text() : branch;
    boolean fromScript = record.get("entrypoint").text().startsWith("sdk-");
    scripted |= fromScript;
    interactive |= !fromScript;
    return exchange;
  }

  private void assistant(JsonValue record) {
    JsonValue message = record.get("message");
    for (JsonValue block : message.get("content").items()) {
      if (block.get("name").is(QuestionDialog.TOOL)) {
        dialogs.put(block.get("id").text(), new QuestionDialog(block.get("input")));
      }
    }
    Exchange exchange = current;
    if (exchange == null) {
      return;
    }
    JsonValue writer = record.get("session_id");
    JsonValue holder = record.get("sessionId");
    if (writer.isText() && holder.isText() && !writer.is(holder.text())) {
      exchange.markInherited();
    }
    exchange.activeAt(record.get("timestamp"));
    if (record.get("isApiErrorMessage").isTrue()) {
      exchange.broke(Turn.FAILED);
    } else if (!message.get("model").is("<synthetic>")) {
      reply(exchange, message);
    }
  }

  private static void reply(Exchange exchange, JsonValue message) {
    JsonValue content = message.get("content");
    String text = Typed.textOf(content);
    if (!text.isEmpty()) {
      exchange.said(text, message.get("stop_reason").is("tool_use"));
    }
    for (JsonValue block : content.items()) {
      if (block.get("type").is("tool_use")) {
        exchange.called(block.get("name").text());
        if (block.get("name").is("Skill")) {
          exchange.usedSkill(block.get("input").get("skill").text());
        }
      }
    }
  }

  private void system(JsonValue record) {
    JsonValue subtype = record.get("subtype");
    if (current != null && (subtype.is("turn_duration") || subtype.is("stop_hook_summary"))) {
      current.stopped();
    }
  }
}
