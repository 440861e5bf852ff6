package io.skillopt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.support.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RedactCommandTest {
  private static final String TOKEN = "gh" + "p_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6";

  @TempDir Path folder;

  @Test
  void cleanTextKeepsEveryByte() throws IOException {
    String text = "\uFEFF死锁\r\n\n" + "a long line ".repeat(500) + "\nno line end";

    assertThat(new Sandbox(folder).pipe(text, "redact").out()).isEqualTo(text);
  }

  @Test
  void aKeyBlockIsCaughtWhenItsLinesArriveOneByOne() throws IOException {
    String kind = "PRIVATE" + " KEY-----\n";

    assertThat(
            lineByLine(
                "before\n",
                "-----BEGIN " + kind,
                "c2hvcnQ\n",
                "bGluZXM\n",
                "-----END " + kind,
                "after\n"))
        .startsWith("before\n")
        .endsWith("after\n")
        .doesNotContain("c2hvcnQ", "bGluZXM");
  }

  @Test
  void aValueBelowItsLabelIsCaughtWhenTheLinesArriveOneByOne() throws IOException {
    assertThat(lineByLine("password: |-\n", "  w7tq4nbx\n", "  p2mz8kvd\n", "user: sam\n"))
        .isEqualTo("password: |-\n  [REDACTED]\n  [REDACTED]\nuser: sam\n");
    assertThat(lineByLine("\033[1mpassword:\033[0m\n", "  w7tq4nbx\n"))
        .isEqualTo("\033[1mpassword:\033[0m\n  [REDACTED]\n");
  }

  private String lineByLine(String... lines) throws IOException {
    List<InputStream> reads =
        Stream.of(lines)
            .<InputStream>map(line -> new ByteArrayInputStream(line.getBytes(UTF_8)))
            .toList();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    new Cli(
            new Sandbox(folder)
                .terminal(new SequenceInputStream(Collections.enumeration(reads)), out, out))
        .run(List.of("redact"));
    return out.toString(UTF_8);
  }

  @Test
  void aKeyGivesAwayItsWholeValue() throws IOException {
    for (String password : List.of("a\"b\\c 9,x", "my " + TOKEN + " 7")) {
      String line = Json.compact(Map.of("password", password));

      assertThat(new Sandbox(folder).pipe(line, "redact", "--jsonl").out())
          .isEqualTo("{\"password\":\"[REDACTED]\"}");
    }
  }

  @Test
  void jsonLinesChangeOnlyInTheirSecretStrings() throws IOException {
    String lines =
        """
        {"n": 1.50, "é": ["死锁", {"text": "use\\t%s now"}], "ok": "\\u00e9"}

        {"password": "%s", "user": "sam"}\r
        cut off %s
        """;

    assertThat(
            new Sandbox(folder)
                .pipe(lines.formatted(TOKEN, "Tr0ub4dor&3x", TOKEN), "redact", "--jsonl")
                .out())
        .isEqualTo(lines.formatted("[REDACTED]", "[REDACTED]", "[REDACTED]"));
  }
}
