package io.skillopt.source.claude;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a made-up transcript, record by record. */
final class Log {
  private final String id;
  private final List<String> lines = new ArrayList<>();
  private int second;
  private String last = "";

  Log(String id, int second) {
    this.id = id;
    this.second = second;
  }

  /** Copies the records as a fork does: same uuids and times, new session id. */
  Log fork(String forkId, int atSecond) {
    Log fork = new Log(forkId, atSecond);
    lines.forEach(
        line -> fork.lines.add(line.replace("\"sessionId\":\"" + id, "\"sessionId\":\"" + forkId)));
    fork.last = last;
    return fork;
  }

  /** Drops the first records, as a fork after a compaction does. */
  Log from(int record) {
    lines.subList(0, record).clear();
    return this;
  }

  Log user(String text, String... fields) {
    return record("user", "'message':{'role':'user','content':'" + text + "'}", fields);
  }

  Log answer(String text, String... fields) {
    return record(
        "assistant", "'message':{'content':[{'type':'text','text':'" + text + "'}]}", fields);
  }

  Log call(String tool, String input) {
    record(
        "assistant",
        "'message':{'content':[{'type':'thinking','thinking':'PRIVATE'},{'type':'tool_use','name':'"
            + tool
            + "','input':"
            + input
            + "}]}");
    return record("user", "'message':{'content':[{'content':'PRIVATE','type':'tool_result'}]}");
  }

  /** Makes the next record go on from an earlier one, as a rewind does. */
  Log rewindTo(int record) {
    last = id + "-" + record;
    return this;
  }

  /** Adds a tool's result, whose content is given as JSON, with any further blocks. */
  Log result(String content, boolean error, String... blocks) {
    return record(
        "user",
        "'message':{'content':[{'content':%s,'tool_use_id':'t','is_error':%s,'type':'tool_result'}%s]}"
            .formatted(
                content,
                error,
                Stream.of(blocks).map(block -> "," + block).collect(Collectors.joining())));
  }

  /** Adds an operation on the message queue, which names its message unless that is empty. */
  Log queue(String operation, String message) {
    return raw(
        "{'type':'queue-operation','operation':'%s'%s}"
            .formatted(operation, message.isEmpty() ? "" : ",'content':'" + message + "'")
            .replace('\'', '"'));
  }

  /** Adds a record, in which single quotes stand for double ones. */
  Log record(String type, String body, String... fields) {
    String parent = last.isEmpty() ? "null" : "'" + last + "'";
    last = id + "-" + lines.size();
    String time = Instant.parse("2026-01-01T00:00:00Z").plusSeconds(second++).toString();
    String more = Stream.of(fields).map(field -> "," + field).collect(Collectors.joining());
    return raw(
        "{%s%s,'parentUuid':%s,'cwd':'/home/dev/shop','sessionId':'%s','uuid':'%s-%d','timestamp':'%s','type':'%s'}"
            .formatted(body, more, parent, id, id, lines.size(), time, type)
            .replace('\'', '"'));
  }

  Log raw(String line) {
    lines.add(line);
    return this;
  }

  String text() {
    return String.join("\n", lines) + "\n";
  }

  Path save(Path claudeHome) throws IOException {
    Path folder = Files.createDirectories(claudeHome.resolve("projects/-home-dev-shop"));
    return Files.writeString(folder.resolve(id + ".jsonl"), text());
  }
}
