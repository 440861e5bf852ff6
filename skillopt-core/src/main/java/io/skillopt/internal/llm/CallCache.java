package io.skillopt.internal.llm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.skillopt.api.backend.Reply;
import io.skillopt.support.AtomicFiles;
import io.skillopt.support.Json;
import io.skillopt.support.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Replies that were paid for, requests that can have none, and those that failed, one JSON line
 * each, appended as they arrive. A line torn by a crash costs that one reply. The oldest go after
 * 30 days, or when the file passes 8 MB.
 */
final class CallCache {
  private static final String HEADER = "{\"format\":\"skillopt.calls\",\"version\":1}\n";
  private static final Duration KEPT = Duration.ofDays(30);
  private static final int MAX_BYTES = 8 << 20;

  private final Path file;
  private final Clock clock;
  private final Map<String, Reply> replies = new HashMap<>();
  private final Map<String, String> refusals = new HashMap<>();
  private final Map<String, Integer> failures = new HashMap<>();
  private boolean loaded;

  CallCache(Path file, Clock clock) {
    this.file = file;
    this.clock = clock;
  }

  synchronized Optional<Reply> find(String key) throws IOException {
    load();
    return Optional.ofNullable(replies.get(key));
  }

  /** Returns how many of a key's failures are still kept. */
  synchronized int failures(String key) throws IOException {
    load();
    return failures.getOrDefault(key, 0);
  }

  synchronized void putFailure(String key) throws IOException {
    failures.put(key, failures(key) + 1);
    append(Json.object("key", key, "time", clock.millis(), "failed", true));
  }

  /** Returns why a request that was looked up has no reply and never will, if that is known. */
  synchronized Optional<String> refusal(String key) {
    return Optional.ofNullable(refusals.get(key));
  }

  synchronized void put(String key, Reply reply) throws IOException {
    replies.put(key, reply);
    append(
        Json.object(
            "key", key, "time", clock.millis(), "text", reply.text(), "tools", reply.toolCalls()));
  }

  synchronized void putRefusal(String key, String cause) throws IOException {
    refusals.put(key, cause);
    append(Json.object("key", key, "time", clock.millis(), "refused", cause));
  }

  synchronized void remove(String key) throws IOException {
    if (replies.remove(key) != null) {
      append(Json.object("key", key, "time", clock.millis(), "removed", true));
    }
  }

  private void append(Map<String, ?> entry) throws IOException {
    AtomicFiles.append(file, (Files.exists(file) ? "" : HEADER) + Json.compact(entry) + "\n");
  }

  private void load() throws IOException {
    if (!loaded && Files.exists(file)) {
      readAll();
    }
    loaded = true;
  }

  private void readAll() throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    String text = new String(bytes, UTF_8);
    List<String> lines = text.lines().skip(1).toList();
    long oldest = clock.millis() - KEPT.toMillis();
    StringBuilder kept = new StringBuilder(HEADER);
    for (String line :
        lines.subList(bytes.length > MAX_BYTES ? lines.size() / 2 : 0, lines.size())) {
      if (read(line, oldest)) {
        kept.append(line).append('\n');
      }
    }
    if (!text.contentEquals(kept)) {
      AtomicFiles.write(file, kept.toString());
    }
  }

  private boolean read(String line, long oldest) throws IOException {
    try {
      Node entry = Json.parse(line);
      if (entry.get("time").number().longValue() < oldest) {
        return false;
      }
      if (entry.get("removed").flag()) {
        replies.remove(entry.get("key").text());
        return true;
      }
      if (entry.get("failed").flag()) {
        failures.merge(entry.get("key").text(), 1, Integer::sum);
        return true;
      }
      if (entry.get("refused").isPresent()) {
        refusals.put(entry.get("key").text(), entry.get("refused").text());
        return true;
      }
      replies.put(
          entry.get("key").text(),
          Reply.of(entry.get("text").text()).withToolCalls(entry.get("tools").items(Node::text)));
      return true;
    } catch (JsonProcessingException | IllegalArgumentException torn) {
      return false;
    }
  }
}
