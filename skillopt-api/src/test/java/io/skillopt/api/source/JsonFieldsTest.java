package io.skillopt.api.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonFieldsTest {
  private static final JsonFields FIELDS = JsonFields.of("items.text", "after");

  private static String start(String written, JsonFields fields) {
    JsonValue record =
        JsonValue.parse("{\"items\":[{\"text\":\"" + written + "\"}],\"after\":\"whole\"}", fields)
            .orElseThrow();
    assertThat(record.get("after").text()).isEqualTo("whole");
    return record.get("items").items().get(0).get("text").text();
  }

  @ParameterizedTest
  @CsvSource({
    "abcd,abcd",
    "abcde,abcd…",
    "abc中d,abc中…",
    "abc\\\"d,abc\"…",
    "abc\\\\,abc\\",
    "abc\\u00e9d,abcé…"
  })
  void aStartEndsBetweenCharactersAndSaysThatItWasCut(String written, String kept) {
    assertThat(start(written, FIELDS.startOf("items.text", 4))).isEqualTo(kept);
  }

  @Provide
  Arbitrary<String> written() {
    return Arbitraries.of("a", "\\\"", "\\\\", "\\n", "\\u4e2d", "中", "🙂", "x".repeat(1021))
        .list()
        .ofMaxSize(40)
        .map(pieces -> String.join("", pieces));
  }

  @Property(seed = "1")
  void aStartIsTheStartOfTheWholeString(
      @ForAll("written") String written, @ForAll @IntRange(min = 1, max = 6000) int bytes) {
    String whole = start(written, FIELDS);
    String kept = start(written, FIELDS.startOf("items.text", bytes));

    if (written.getBytes(UTF_8).length <= bytes) {
      assertThat(kept).isEqualTo(whole);
    } else if (!kept.equals(whole)) {
      assertThat(kept).endsWith("…").hasSizeBetween(bytes / 6, bytes + 2);
      assertThat(whole).startsWith(kept.substring(0, kept.length() - 1));
    }
  }

  @Test
  void aStringThatIsTooLongToKeepStillHasAStart() {
    assertThat(start("a".repeat(JsonLines.MAX_KEPT_BYTES + 1), FIELDS.startOf("items.text", 2)))
        .isEqualTo("aa…");
  }

  @Test
  void aStartGoesWithAnOpeningAndNeverMendsBrokenJson() {
    JsonFields fields = FIELDS.startOf("items.text", 2).onlyStarting("items.text", List.of("ok:"));

    assertThat(start("ok:abc", fields)).isEqualTo("ok:ab…");
    assertThat(start("no:abc", fields)).isEmpty();
    assertThat(JsonValue.parse("{\"items\":{\"text\":\"ok:a\\", fields)).isEmpty();
    assertThat(JsonValue.parse("{\"items\":{\"text\":\"ok:a\\u0\"}}", fields)).isEmpty();
  }

  @Test
  void aRecordEndsOnceItHasEnoughWhereverItsKeysStand() throws IOException {
    String text =
        """
        {"a":1,"other":[unread],"b":9}
        {"other":0,"b":2,"more":{"a":0,"other":0},"a":3}
        {"a":4,"other":"cut short
        {"b":5}
        """;
    JsonFields fields = JsonFields.of("a", "b").until(record -> record.get("a").isPresent());
    List<Object> records = new ArrayList<>();

    try (JsonLines lines = new JsonLines(new ByteArrayInputStream(text.getBytes(UTF_8)), fields)) {
      while (lines.next()) {
        records.add(lines.record().plain());
      }
      assertThat(lines.damage()).contains("line 3 is not valid JSON");
    }
    assertThat(records).containsExactly(Map.of("a", 1L), Map.of("a", 3L, "b", 2L), Map.of("b", 5L));
  }

  @Test
  void aStartNeedsAKeptPathAndALength() {
    assertThatThrownBy(() -> FIELDS.startOf("other", 1)).hasMessageContaining("path");
    assertThatThrownBy(() -> FIELDS.startOf("after", 0)).hasMessageContaining("one byte");
  }
}
