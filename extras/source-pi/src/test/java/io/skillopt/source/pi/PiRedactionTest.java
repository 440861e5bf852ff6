package io.skillopt.source.pi;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.skillopt.api.source.SessionSource;
import io.skillopt.testkit.SourceRedactionProperties;
import java.nio.file.Path;

class PiRedactionTest extends SourceRedactionProperties {
  @Override
  protected SessionSource sourceWith(Path home, String prompt, String answer) throws Exception {
    PiSourceTest.store(
        home,
        PiSourceTest.fixture()
            .replace("Add a health route", escaped(prompt))
            .replace("The route returns plain text.", escaped(answer)));
    return PiSourceTest.sourceIn(home);
  }

  private static String escaped(String text) {
    return new String(JsonStringEncoder.getInstance().quoteAsString(text));
  }
}
