package com.example.notes;

import io.skillopt.api.source.SessionSource;
import io.skillopt.testkit.SessionSourceContract;
import java.io.IOException;
import java.nio.file.Path;

class NotesContractTest extends SessionSourceContract {
  @Override
  protected SessionSource source(Path home) {
    return Notes.source(home);
  }

  @Override
  protected void writeHistory(Path home) throws IOException {
    Notes.write(home, "monday", home.resolve("shop"), "Fix the build.", "It passes now.");
    Notes.write(home, "tuesday", home.resolve("blog"), "Draft the post.", "Here is a draft.");
  }
}
