package io.skillopt.source.copilot;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.skillopt.api.source.SessionSource;
import io.skillopt.testkit.SourceRedactionProperties;
import java.nio.file.Path;

class CopilotRedactionTest extends SourceRedactionProperties {
  @Override
  protected SessionSource sourceWith(Path home, String prompt, String answer) throws Exception {
    CopilotSourceTest.store(
        home,
        CopilotSourceTest.fixture()
            .replace("Add a health route", escaped(prompt))
            .replace("The route returns plain text.", escaped(answer)));
    return CopilotSourceTest.sourceIn(home);
  }

  private static String escaped(String text) {
    return new String(JsonStringEncoder.getInstance().quoteAsString(text));
  }
}
