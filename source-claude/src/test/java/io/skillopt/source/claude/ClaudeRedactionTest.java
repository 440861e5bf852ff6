package io.skillopt.source.claude;

import io.skillopt.api.source.SessionSource;
import io.skillopt.testkit.SourceRedactionProperties;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.stream.Collectors;

class ClaudeRedactionTest extends SourceRedactionProperties {
  @Override
  protected SessionSource sourceWith(Path home, String prompt, String answer) throws IOException {
    new Log("s", 0).user(escaped(prompt)).answer(escaped(answer)).save(home);
    return new ClaudeSource(home, home);
  }

  private static String escaped(String text) {
    return text.chars()
        .mapToObj(c -> "\\u" + HexFormat.of().toHexDigits((char) c))
        .collect(Collectors.joining());
  }
}
