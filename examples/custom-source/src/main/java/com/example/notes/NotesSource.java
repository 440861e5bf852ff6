package com.example.notes;

import com.google.auto.service.AutoService;
import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonLines;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.SessionSourceProvider;
import io.skillopt.api.source.Turn;
import io.skillopt.api.source.UnreadableSessionException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Reads an agent that keeps a file for each session, with a line of JSON for each turn. */
@AutoService(SessionSourceProvider.class)
public final class NotesSource implements SessionSourceProvider {
  private static final Setting<Path> FOLDER =
      Setting.path("notes_dir", "The folder of the notes agent's sessions.")
          .withDefault(Path.of("~/.notes-agent"));
  private static final JsonFields FIELDS = JsonFields.of("time", "cwd", "user", "agent");

  @Override
  public String name() {
    return "notes";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(FOLDER);
  }

  @Override
  public SessionSource create(Context context) {
    Path folder = context.get(FOLDER);
    return harvest -> {
      if (harvest.findsStore(folder, FOLDER.key())) {
        harvest.readFiles(harvest.list(folder), file -> read(file, harvest));
      }
    };
  }

  private static List<SessionDigest> read(Path file, Harvest harvest) throws IOException {
    List<Turn> turns = new ArrayList<>();
    String project = "";
    try (JsonLines lines = harvest.lines(file, FIELDS)) {
      while (lines.next()) {
        JsonValue note = lines.record();
        Instant time =
            note.get("time")
                .time()
                .orElseThrow(
                    () -> new UnreadableSessionException("notes.no-time", "a turn has no time"));
        project = note.get("cwd").text();
        turns.add(
            Turn.builder(time)
                .prompt(note.get("user").text())
                .answer(note.get("agent").text())
                .build());
      }
    }
    SessionDigest.Builder session = SessionDigest.builder(file.getFileName().toString(), project);
    turns.forEach(session::turn);
    return turns.isEmpty() ? List.of() : List.of(session.build());
  }
}
