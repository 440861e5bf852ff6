package io.skillopt.source.dsh;

import io.skillopt.api.Context;
import io.skillopt.api.source.SessionSource;
import io.skillopt.testkit.SourceRedactionProperties;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.stream.Collectors;

class DshRedactionTest extends SourceRedactionProperties {
  @Override
  protected SessionSource sourceWith(Path home, String prompt, String answer) throws IOException {
    new Log("s", 0).turn(escaped(prompt), escaped(answer)).save(home.resolve(".dsh/sessions"));
    return new DshSourceProvider().create(Context.builder(home, home).build());
  }

  private static String escaped(String text) {
    return text.chars()
        .mapToObj(c -> "\\u" + HexFormat.of().toHexDigits((char) c))
        .collect(Collectors.joining());
  }
}
