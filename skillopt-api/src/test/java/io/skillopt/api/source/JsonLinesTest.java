package io.skillopt.api.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class JsonLinesTest {
  private static final ObjectMapper PLAIN =
      JsonMapper.builder()
          .enable(
              DeserializationFeature.USE_LONG_FOR_INTS,
              DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .build();
  private static final List<String> KEYS =
      List.of("type", "message", "content", "text", "other", "键", "a\"b");
  private static final List<String> PIECES =
      List.of(
          "\"",
          "\\",
          "\\\\",
          "\\\"",
          "\n",
          "\t",
          "a",
          "some words ",
          "{\"type\":\"user\"}",
          "中",
          "🙂",
          "\u2028",
          "¢",
          "Ü",
          "/");
  private static final List<String> PATHS =
      List.of("type", "message.content.text", "message.键", "a\"b");

  /** The order of keys, their escapes, and where the window ends all vary. */
  @Property(tries = 400, seed = "1")
  void chosenFieldsAgreeWithThePlainParser(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    StringBuilder file = new StringBuilder(" ".repeat(4096 - random.nextInt(300)));
    List<Object> whole = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      String line = PLAIN.writeValueAsString(object(random, 3));
      line =
          random.nextBoolean()
              ? line
              : line.replace("\"type\":", " \"t\\u0079pe\" : ").replace("🙂", "\\ud83d\\ude42");
      whole.add(PLAIN.readValue(line, Object.class));
      file.append(line).append(random.nextBoolean() ? "\n" : "\r\n\r\n");
    }
    byte[] bytes = file.toString().getBytes(UTF_8);

    assertThat(records(bytes, JsonFields.all())).isEqualTo(whole);
    assertThat(records(bytes, JsonFields.of(PATHS.toArray(String[]::new))))
        .isEqualTo(pruned(whole, PATHS));
  }

  @Property(tries = 300, seed = "4")
  void aRecordIsDroppedExactlyWhenThePlainParserFindsTheValue(@ForAll long seed)
      throws IOException {
    Random random = new Random(seed);
    StringBuilder file = new StringBuilder(" ".repeat(4096 - random.nextInt(300)));
    List<Object> wanted = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      List<Map.Entry<String, Object>> fields = new ArrayList<>(object(random, 3).entrySet());
      String key = random.nextBoolean() ? "kind" : "decoy";
      fields.add(
          random.nextInt(fields.size() + 1),
          Map.entry("blocks", List.of(1L, Map.of(key, "result"))));
      Map<String, Object> record = new LinkedHashMap<>();
      fields.forEach(field -> record.put(field.getKey(), field.getValue()));
      String line = PLAIN.writeValueAsString(record);
      if (!PLAIN.readTree(line).at("/blocks/1/kind").asText().equals("result")) {
        wanted.add(PLAIN.readValue(line, Object.class));
      }
      file.append(line).append(random.nextBoolean() ? "\n" : " \r\n");
    }
    JsonFields chosen = JsonFields.of("type", "blocks.kind").unless("blocks.kind", "result");
    JsonLines lines = new JsonLines(stream(file.toString()), chosen);

    assertThat(drain(lines)).isEqualTo(pruned(wanted, List.of("type", "blocks.kind")));
    assertThat(lines.damage()).isEmpty();
  }

  @Test
  void aStringIsKeptOnlyIfItStartsAsWantedAndOthersAreNeverHeld() throws IOException {
    String huge = "No" + "x".repeat(JsonLines.MAX_KEPT_BYTES);
    StringBuilder file = new StringBuilder();
    for (String text : List.of("Note\\n1", "Now", "Not", "No\\\"", "", huge)) {
      file.append("{\"a\":\"" + text + "\",\"b\":1}\n");
    }
    JsonLines lines =
        new JsonLines(
            stream(file.toString()),
            JsonFields.of("a.text", "b").onlyStarting("a", List.of("Note", "Now")));

    assertThat(drain(lines))
        .extracting(record -> JsonValue.of(record).get("a").text())
        .containsExactly("Note\n1", "Now", "", "", "", "");
    assertThat(lines.damage()).isEmpty();
  }

  @Test
  void anUnwantedLineThatWasCutIsStillReported() throws IOException {
    JsonLines lines =
        new JsonLines(stream("{\"a\":\"x\",\"b\":\"cu\n{}\n"), JsonFields.of("a").unless("a", "x"));

    assertThat(drain(lines)).hasSize(1);
    assertThat(lines.damage()).contains("line 1 is not valid JSON");
  }

  @Property(tries = 1500, seed = "2")
  void aDamagedLineIsJudgedAsThePlainParserJudgesItAndCostsNoOther(@ForAll long seed)
      throws IOException {
    Random random = new Random(seed);
    StringBuilder line =
        new StringBuilder(PLAIN.writeValueAsString(object(random, 2)).replace("🙂", ""));
    String noise = "\"\\{}[],:0-.etn ";
    int at = random.nextInt(line.length());
    line.replace(
        at, at + random.nextInt(3), String.valueOf(noise.charAt(random.nextInt(noise.length()))));
    List<Object> expected = new ArrayList<>();
    try {
      if (PLAIN.readValue(line.toString(), Object.class) instanceof Map<?, ?> object) {
        expected.add(object);
      }
    } catch (IOException invalid) {
      // Then nothing is expected of it.
    }
    expected.add(Map.of("next", true));

    assertThat(records((line + "\n{\"next\":true}\n").getBytes(UTF_8), JsonFields.all()))
        .isEqualTo(expected);
  }

  @Property(tries = 300, seed = "3")
  void anyBytesLeaveTheNextLineIntact(@ForAll byte[] noise) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    file.writeBytes("{\"skipped\":\"".getBytes(UTF_8));
    file.writeBytes(noise);
    file.writeBytes("\n{\"type\":\"last\"}".getBytes(UTF_8));

    assertThat(records(file.toByteArray(), JsonFields.of("type"))).endsWith(Map.of("type", "last"));
  }

  @Test
  void badLinesAreCountedButATornTailIsNot() throws IOException {
    JsonLines lines = open("\ufeff{\"a\":1}\n[1]\n{\"a\":\"secret\n\n{\"a\":2}\n{\"a\":\"cut");

    assertThat(drain(lines)).containsExactly(Map.of("a", 1L), Map.of("a", 2L));
    assertThat(lines.damage()).contains("line 2 is not a JSON object (2 bad lines in all)");
  }

  @Test
  void badUtf8AndLoneSurrogatesBecomeReplacementCharacters() throws IOException {
    byte[] bytes = "{\"a\":\"x? \\ud83d \\ude42\\ud83d\"}".getBytes(UTF_8);
    bytes[7] = (byte) 0xe4;

    assertThat(records(bytes, JsonFields.all()))
        .containsExactly(Map.of("a", "x\ufffd \ufffd \ufffd\ufffd"));
  }

  @Test
  void nestingPastTheLimitCostsOneLine() throws IOException {
    JsonLines lines = open("{\"a\":" + "[".repeat(100_000) + "\n{}\n");

    assertThat(drain(lines)).hasSize(1);
    assertThat(lines.damage()).contains("line 1 is nested more than 1000 deep");
  }

  @Test
  void onlyWhatIsKeptOfALongLineIsLimited() throws IOException {
    JsonLines passedOver = new JsonLines(longLine(40 << 20), JsonFields.of("type"));
    JsonLines kept = new JsonLines(longLine(40 << 20), JsonFields.all());
    JsonLines reported = new JsonLines(longLine(22_000_000), JsonFields.all());

    assertThat(drain(passedOver)).containsExactly(Map.of("type", "user"));
    assertThat(drain(kept)).isEmpty();
    assertThat(kept.damage()).contains("line 1 holds more than 32 MiB of text");
    assertThat(reported.next()).isTrue();
    assertThat(reported.record().get("text").text().length()).isEqualTo(22_000_000);
  }

  @Test
  void utf16IsNamed() {
    assertThatThrownBy(() -> records("{}".getBytes(StandardCharsets.UTF_16), JsonFields.all()))
        .hasMessageContaining("save it as UTF-8");
  }

  @Test
  void timesAreReadWithTheirZone() {
    Instant time = Instant.parse("2026-03-01T10:20:30.456Z");

    assertThat(JsonValue.of("2026-03-01T10:20:30.456Z").time()).contains(time);
    assertThat(JsonValue.of("2026-03-01T18:20:30.456+08:00").time()).contains(time);
    assertThat(JsonValue.of("2026-03-01 18:20:30.456+0800").time()).contains(time);
    assertThat(JsonValue.of(time.toEpochMilli()).time()).contains(time);
    assertThat(JsonValue.of(time.toEpochMilli() / 1000.0).time()).contains(time);
    assertThat(JsonValue.of(time.getEpochSecond()).time()).contains(time.minusMillis(456));
    assertThat(JsonValue.of("2026-13-01T10:20:30.456Z").time()).isEmpty();
    assertThat(JsonValue.of("+999999999-01-01T00:00:00Z").time()).isEmpty();
  }

  @Test
  void aDocumentMaySpanLines() {
    assertThat(
            JsonValue.parse("{\n \"a\": [1.5, null]\n}\n", JsonFields.all()).orElseThrow().plain())
        .isEqualTo(Map.of("a", Arrays.asList(1.5, null)));
    assertThat(JsonValue.parse("{} {}", JsonFields.all())).isEmpty();
  }

  private static InputStream longLine(int length) {
    byte[] text = new byte[length];
    Arrays.fill(text, (byte) 'x');
    return new SequenceInputStream(
        Collections.enumeration(
            List.of(
                stream("{\"text\":\""),
                new ByteArrayInputStream(text),
                stream("\",\"type\":\"user\"}\n"))));
  }

  private static InputStream stream(String text) {
    return new ByteArrayInputStream(text.getBytes(UTF_8));
  }

  private static JsonLines open(String text) {
    return new JsonLines(stream(text), JsonFields.all());
  }

  private static List<Object> records(byte[] bytes, JsonFields fields) throws IOException {
    return drain(new JsonLines(new ByteArrayInputStream(bytes), fields));
  }

  private static List<Object> drain(JsonLines lines) throws IOException {
    List<Object> records = new ArrayList<>();
    while (lines.next()) {
      records.add(lines.record().plain());
    }
    return records;
  }

  private static Object pruned(Object value, List<String> paths) {
    if (value instanceof List<?> array) {
      return array.stream().map(item -> pruned(item, paths)).toList();
    }
    if (!(value instanceof Map<?, ?> object)) {
      return value;
    }
    Map<Object, Object> kept = new HashMap<>();
    object.forEach(
        (key, field) -> {
          List<String> below =
              paths.stream()
                  .filter(path -> path.startsWith(key + "."))
                  .map(path -> path.substring(path.indexOf('.') + 1))
                  .toList();
          if (paths.contains(key.toString()) || !below.isEmpty()) {
            kept.put(key, below.isEmpty() ? field : pruned(field, below));
          }
        });
    return kept;
  }

  private static Map<String, Object> object(Random random, int depth) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = random.nextInt(7); i > 0; i--) {
      object.put(KEYS.get(random.nextInt(KEYS.size())), value(random, depth - 1));
    }
    return object;
  }

  private static Object value(Random random, int depth) {
    return switch (random.nextInt(depth > 0 ? 10 : 6)) {
      case 0 -> random.nextBoolean() ? null : random.nextBoolean();
      case 1 -> random.nextInt();
      case 2 -> random.nextInt(1000) / 8.0;
      case 3, 4, 5 ->
          random
              .ints(random.nextInt(30), 0, PIECES.size())
              .mapToObj(PIECES::get)
              .collect(Collectors.joining());
      case 6, 7 ->
          Stream.generate(() -> value(random, depth - 1)).limit(random.nextInt(4)).toList();
      default -> object(random, depth);
    };
  }
}
