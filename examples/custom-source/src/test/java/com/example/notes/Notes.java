package com.example.notes;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.skillopt.api.Context;
import io.skillopt.api.source.SessionSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;

/** Writes sessions as the notes agent does. */
final class Notes {
  private Notes() {}

  static void write(Path home, String id, Path project, String prompt, String answer)
      throws IOException {
    String line =
        """
        {"time": "%s", "cwd": "%s", "user": "%s", "agent": "%s"}
        """
            .formatted(
                Instant.now().minusSeconds(600),
                escape(project.toString()),
                escape(prompt),
                escape(answer));
    Path folder = Files.createDirectories(home.resolve(".notes-agent"));
    Files.writeString(folder.resolve(id + ".jsonl"), line);
  }

  static SessionSource source(Path home) {
    return new NotesSource().create(Context.builder(home, home).build());
  }

  private static String escape(String text) {
    return new String(JsonStringEncoder.getInstance().quoteAsString(text));
  }
}
