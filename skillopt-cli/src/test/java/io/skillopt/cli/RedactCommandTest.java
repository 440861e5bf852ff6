package io.skillopt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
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
    List<InputStream> lines =
        Stream.of(
                "before\n",
                "-----BEGIN " + kind,
                "c2hvcnQ\n",
                "bGluZXM\n",
                "-----END " + kind,
                "after\n")
            .<InputStream>map(line -> new ByteArrayInputStream(line.getBytes(UTF_8)))
            .toList();
    ByteArrayOutputStream out = new ByteArrayOutputStream();

    new Cli(
            new Sandbox(folder)
                .terminal(new SequenceInputStream(Collections.enumeration(lines)), out, out))
        .run(List.of("redact"));

    assertThat(out.toString(UTF_8))
        .startsWith("before\n")
        .endsWith("after\n")
        .doesNotContain("c2hvcnQ", "bGluZXM");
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
