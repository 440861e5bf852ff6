package com.example.notes;

import io.skillopt.api.source.SessionSource;
import io.skillopt.testkit.SourceRedactionProperties;
import java.io.IOException;
import java.nio.file.Path;

class NotesRedactionTest extends SourceRedactionProperties {
  @Override
  protected SessionSource sourceWith(Path home, String prompt, String answer) throws IOException {
    Notes.write(home, "monday", home, prompt, answer);
    return Notes.source(home);
  }
}
