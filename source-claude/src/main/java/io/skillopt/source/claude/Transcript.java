package io.skillopt.source.claude;

import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonLines;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.Turn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The exchanges in one file. Records are told apart by their top-level type, never by a message's
 * role, and types that are not known here are ignored.
 */
final class Transcript {
  private static final JsonFields FIELDS =
      JsonFields.of(
              "type",
              "subtype",
              "uuid",
              "timestamp",
              "sessionId",
              "session_id",
              "forkedFrom.sessionId",
              "gitBranch",
              "entrypoint",
              "origin.kind",
              "isSidechain",
              "isMeta",
              "isCompactSummary",
              "isVisibleInTranscriptOnly",
              "isApiErrorMessage",
              "message.model",
              "message.stop_reason",
              "message.content.type",
              "message.content.text",
              "message.content.name",
              "message.content.input.skill",
              "attachment.type",
              "attachment.commandMode",
              "attachment.isMeta",
              "attachment.origin.kind",
              "attachment.prompt.type",
              "attachment.prompt.text")
          .unless("message.content.type", "tool_result")
          .unless("type", "api-request", "api-request-blob", "file-history-snapshot", "progress");

  private final List<Exchange> exchanges = new ArrayList<>();
  private final Set<String> seen = new HashSet<>();
  private @Nullable Exchange current;
  private Instant now;
  private int inherited;
  private String branch = "";
  private boolean scripted;
  private boolean interactive;
  private String damage = "";

  /** The file's own time stands in until a record has one. */
  private Transcript(Instant modified) {
    now = modified;
  }

  static Transcript read(Harvest harvest, Path file) throws IOException {
    Transcript transcript = new Transcript(Files.getLastModifiedTime(file).toInstant());
    try (JsonLines lines = harvest.lines(file, FIELDS)) {
      while (lines.next()) {
        transcript.accept(lines.record());
      }
      transcript.damage = lines.damage().orElse("");
    }
    return transcript;
  }

  /** Returns how many exchanges at the start say themselves that they were copied. */
  int inherited() {
    return inherited;
  }

  List<Exchange> notMarkedInherited() {
    return exchanges.subList(inherited, exchanges.size());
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

  private void accept(JsonValue record) {
    String uuid = record.get("uuid").text();
    if (record.get("isSidechain").isTrue() || (!uuid.isEmpty() && !seen.add(uuid))) {
      return;
    }
    switch (record.get("type").text()) {
      case "user" -> user(record);
      case "assistant" -> assistant(record);
      case "attachment" -> attachment(record);
      case "system" -> system(record);
      default -> {}
    }
  }

  private void user(JsonValue record) {
    String text = Typed.visibleText(record.get("message").get("content"));
    if (text.isEmpty() || !mayBeTyped(record)) {
      return;
    }
    boolean human = record.get("origin").get("kind").is("human");
    if (text.startsWith("[Request interrupted by user") && (!human || text.endsWith("]"))) {
      if (current != null) {
        current.broke(Turn.INTERRUPTED);
      }
      return;
    }
    Optional<Typed> typed = Typed.of(text, human);
    if (typed.isPresent()) {
      open(record).typed(typed.get());
    } else if (text.startsWith("<bash-input>")) {
      // What the agent says about a shell command's output answers no prompt.
      current = null;
    }
  }

  private void attachment(JsonValue record) {
    JsonValue attachment = record.get("attachment");
    if (attachment.get("type").is("queued_command")
        && attachment.get("commandMode").is("prompt")
        && mayBeTyped(record)
        && mayBeTyped(attachment)) {
      Optional<Typed> typed = Typed.of(Typed.visibleText(attachment.get("prompt")), true);
      if (typed.isPresent()) {
        Exchange exchange = current != null ? current : open(record);
        exchange.typed(typed.get());
        exchange.activeAt(record.get("timestamp"));
      }
    }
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
    Exchange exchange = new Exchange(record.get("uuid").text(), now);
    exchanges.add(exchange);
    current = exchange;
    if (record.get("forkedFrom").isPresent()) {
      inherited = exchanges.size();
    }
    branch = record.get("gitBranch").isText() ? record.get("gitBranch").text() : branch;
    boolean fromScript = record.get("entrypoint").text().startsWith("sdk-");
    scripted |= fromScript;
    interactive |= !fromScript;
    return exchange;
  }

  private void assistant(JsonValue record) {
    Exchange exchange = current;
    if (exchange == null) {
      return;
    }
    JsonValue writer = record.get("session_id");
    JsonValue holder = record.get("sessionId");
    if (writer.isText() && holder.isText() && !writer.is(holder.text())) {
      inherited = exchanges.size();
    }
    exchange.activeAt(record.get("timestamp"));
    JsonValue message = record.get("message");
    if (record.get("isApiErrorMessage").isTrue()) {
      exchange.broke(Turn.FAILED);
    } else if (!message.get("model").is("<synthetic>")) {
      reply(exchange, message);
    }
  }

  private static void reply(Exchange exchange, JsonValue message) {
    JsonValue content = message.get("content");
    String text = Typed.visibleText(content);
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
