package io.skillopt.source.copilotcli;

import io.skillopt.api.source.SessionSource;
import io.skillopt.testkit.SourceRedactionProperties;
import java.nio.file.Path;

class CopilotCliRedactionTest extends SourceRedactionProperties {
  @Override
  protected SessionSource sourceWith(Path home, String prompt, String answer) throws Exception {
    CopilotCliSourceTest.store(
        home,
        CopilotCliSourceTest.fixture()
            .replace("Add a health route", escaped(prompt))
            .replace("The route returns plain text.", escaped(answer)));
    return CopilotCliSourceTest.sourceIn(home);
  }

  private static String escaped(String text) {
    return text.replace("'", "''");
  }
}
