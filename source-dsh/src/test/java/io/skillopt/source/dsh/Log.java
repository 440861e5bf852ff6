package io.skillopt.source.dsh;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdCompressCtx;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a made-up log, event by event. Single quotes stand for double ones. */
final class Log {
  private final String id;
  private final int version;
  private final List<String> lines = new ArrayList<>();
  private int seq;

  Log(String id, int version, String... headerFields) {
    this.id = id;
    this.version = version;
    raw(
        "{'type':'session','version':%d,'id':'%s','cwd':'/home/dev/shop'%s}"
            .formatted(version, id, more(headerFields)));
  }

  /** Adds a whole turn of five events. The answer's message id is its text. */
  Log turn(String prompt, String answer) {
    return event("turn/start", "{}")
        .message("user", prompt)
        .message("plugin", "PRIVATE")
        .answer(answer)
        .end("completed");
  }

  Log message(String kind, String text, String... fields) {
    return event(
        "user/message",
        "{'source':{'kind':'" + kind + "'},'content':[{'type':'text','text':'" + text + "'}]}",
        fields);
  }

  Log answer(String text) {
    return event(
        "assistant/message",
        "{'message':{'id':'"
            + text
            + "','content':[{'type':'reasoning','text':'PRIVATE'},{'type':'text','text':'"
            + text
            + "'}]}}");
  }

  Log end(String reason) {
    return event("turn/end", "{'reason':{'kind':'" + reason + "'}}");
  }

  Log event(String type, String data, String... fields) {
    long time = 1_767_225_600_000L + seq;
    return raw(
        "{'data':%s,'seq':%d,'time':%d,'type':'%s'%s}"
            .formatted(data, seq++, time, type, more(fields)));
  }

  Log packedChunks() {
    raw("{'type':'text-chunks','seq0':" + seq + ",'data':{'texts':['PRI','VATE']}}");
    seq += 2;
    return this;
  }

  Log raw(String line) {
    lines.add(line.replace('\'', '"') + "\n");
    return this;
  }

  /** Returns each line as a checksummed frame. */
  List<byte[]> frames() {
    try (ZstdCompressCtx zstd = new ZstdCompressCtx().setChecksum(true)) {
      return lines.stream().map(line -> zstd.compress(line.getBytes(UTF_8))).toList();
    }
  }

  byte[] compressed() {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    frames().forEach(all::writeBytes);
    return all.toByteArray();
  }

  Path save(Path root) throws IOException {
    return Files.write(file(root, ".jsonl.zstd"), compressed());
  }

  Path savePlain(Path root) throws IOException {
    return Files.writeString(file(root, ".jsonl"), String.join("", lines));
  }

  private Path file(Path root, String suffix) throws IOException {
    Path folder = Files.createDirectories(root.resolve("--home-dev-shop--").resolve(id));
    return folder.resolve("session" + (version == 0 ? "" : ".v" + version) + suffix);
  }

  private static String more(String... fields) {
    return Stream.of(fields).map(field -> "," + field).collect(Collectors.joining());
  }
}
