package io.skillopt.source.dsh;

import com.github.luben.zstd.ZstdIOException;
import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonLines;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.UnreadableSessionException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Checks one log as DSH itself would, and hands its own events to a {@link Conversation}. It fails
 * closed: anything it does not understand skips the whole session, because an unknown event may
 * change the meaning of the known ones. Only a torn tail is forgiven.
 */
final class SessionLog {
  private static final int NEWEST_VERSION = 4;
  private static final Pattern PLAIN_TYPE = Pattern.compile("[a-zA-Z@][a-zA-Z0-9/_.:-]{0,63}");
  private static final Set<String> PACKED_ROWS =
      Set.of("text-chunks", "reasoning-chunks", "tool-call-chunks");
  private static final JsonFields FIELDS =
      JsonFields.of(
          "type",
          "version",
          "id",
          "cwd",
          "origin",
          "delegationDepth",
          "agentPreset",
          "seedLength",
          "isSeeded",
          "seq",
          "seq0",
          "time",
          "ignorable",
          "surfaceOp",
          "data.texts",
          "data.args",
          "data.inherited",
          "data.content.type",
          "data.content.text",
          "data.source.kind",
          "data.source.name",
          "data.source.rpcId",
          "data.source.principal",
          "data.interrupted",
          "data.message.id",
          "data.message.isError",
          "data.message.source.callId",
          "data.message.source.kind",
          "data.message.source.rpcId",
          "data.message.content.type",
          "data.message.content.text",
          "data.message.content.isError",
          "data.message.content.content.type",
          "data.message.content.content.text",
          "data.name",
          "data.callId",
          "data.arguments.name",
          "data.isError",
          "data.reason.kind",
          "data.text",
          "data.item",
          "data.messageId");

  private final JsonLines lines;
  private final JsonValue header;
  private final Set<String> passedOver;
  private Conversation conversation = new Conversation();
  private long nextSeq;
  private boolean awaitsEndOfSeed;

  private SessionLog(JsonLines lines, Set<String> passedOver) {
    this.lines = lines;
    this.passedOver = passedOver;
    header = lines.record();
    awaitsEndOfSeed = header.get("isSeeded").isTrue();
  }

  /** Returns the session, or nothing for a sub-agent's, another project's or one with no prompt. */
  static List<SessionDigest> read(
      Harvest harvest, Path file, Set<String> passedOver, Ratings ratings) throws IOException {
    int version = LogFile.version(file);
    try (JsonLines lines = LogFile.open(harvest, file, FIELDS)) {
      lines.next();
      JsonValue header = lines.record();
      if (header.get("type").is("session") && !isWanted(harvest, header)) {
        return List.of();
      }
      requireKnown(Math.max(version, header.get("version").number()));
      requireHeader(lines, version);
      return new SessionLog(lines, passedOver).readEvents(ratings);
    } catch (ZstdIOException e) {
      requireKnown(version);
      throw malformed("a zstd frame is damaged or fails its checksum");
    }
  }

  static UnreadableSessionException malformed(String reason) {
    return new UnreadableSessionException("dsh.malformed", reason + "; the session was skipped");
  }

  private static boolean isWanted(Harvest harvest, JsonValue header) {
    // A side conversation is a fork that the person opened; any other origin is a machine's.
    return (!header.get("origin").isPresent() || header.get("origin").is("side"))
        && header.get("delegationDepth").number() == 0
        && harvest.wantsProject(header.get("cwd").text());
  }

  private static void requireKnown(long version) throws UnreadableSessionException {
    if (version > NEWEST_VERSION) {
      throw new UnreadableSessionException(
          "dsh.unknown-version",
          "format version "
              + version
              + " is unknown (0 to "
              + NEWEST_VERSION
              + " are read); the session was skipped");
    }
  }

  private static void requireHeader(JsonLines lines, int version)
      throws UnreadableSessionException {
    JsonValue header = lines.record();
    requireSound(lines);
    if (!header.get("type").is("session") || header.get("id").text().isEmpty()) {
      throw malformed("the header is missing or cut short");
    }
    if (!header.get("version").isNumber() || header.get("version").number() != version) {
      throw malformed("the header's version is not that of the file's name");
    }
  }

  private static void requireSound(JsonLines lines) throws UnreadableSessionException {
    Optional<String> damage = lines.damage();
    if (damage.isPresent()) {
      throw malformed(damage.get());
    }
  }

  private List<SessionDigest> readEvents(Ratings ratings) throws IOException {
    while (lines.next()) {
      requireSound(lines);
      accept(lines.record());
    }
    requireSound(lines);
    if (awaitsEndOfSeed || !conversation.hasPrompt()) {
      return List.of();
    }
    String id = header.get("id").text();
    SessionDigest.Builder session = SessionDigest.builder(id, header.get("cwd").text());
    session.headless(!header.get("agentPreset").isPresent() && !conversation.hadClient());
    conversation.addTo(session, ratings.of(id));
    return List.of(session.build());
  }

  private void accept(JsonValue event) throws UnreadableSessionException {
    String type = event.get("type").text();
    JsonValue data = event.get("data");
    if (PACKED_ROWS.contains(type)) {
      count(event.get("seq0"), data.get("texts").items().size() + data.get("args").items().size());
      return;
    }
    count(event.get("seq"), 1);
    if (type.equals("session/end-seed")) {
      if (data.get("inherited").isTrue()) {
        conversation = new Conversation();
        awaitsEndOfSeed = false;
      }
    } else if (Conversation.TYPES.contains(type)) {
      if (!event.get("time").isNumber() || !(data.plain() instanceof Map)) {
        throw malformed("line " + lines.lineNumber() + " lacks its time or data");
      }
      JsonValue surface = event.get("surfaceOp");
      if (nextSeq > header.get("seedLength").number()
          && (!surface.isPresent() || surface.is("append"))) {
        conversation.accept(type, data, event.get("time").time().orElseThrow());
      }
    } else if (!passedOver.contains(type) && !event.get("ignorable").isTrue()) {
      String name = PLAIN_TYPE.matcher(type).matches() ? " " + type : "";
      throw new UnreadableSessionException(
          "dsh.unknown-event",
          "line "
              + lines.lineNumber()
              + " has the unknown required event type"
              + name
              + "; the session was skipped (add the type to dsh_ignore_events if it is harmless)");
    }
  }

  private void count(JsonValue seq, int events) throws UnreadableSessionException {
    if (!seq.isNumber() || seq.number() != nextSeq) {
      throw malformed("line " + lines.lineNumber() + " breaks the numbering of events");
    }
    nextSeq += events;
  }
}
