package io.skillopt.testkit.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Warning;
import io.skillopt.testkit.SessionSourceContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** For sources whose fixture holds the same three-turn conversation, each in its own format. */
public abstract class SharedConversation extends SessionSourceContract {
  protected final List<Warning> warnings = new ArrayList<>();

  /** Returns part of the path that a missing store is reported with. */
  protected abstract String storeName();

  protected static String fixture(String name) throws IOException {
    return Files.readString(Path.of("src/test/resources", name));
  }

  protected static Path write(Path file, String text) throws IOException {
    Files.createDirectories(Objects.requireNonNull(file.getParent()));
    return Files.writeString(file, text);
  }

  protected List<SessionDigest> read(Path home) throws Exception {
    List<SessionDigest> sessions = new ArrayList<>();
    source(home).harvest(Harvest.builder(sessions::add, warnings::add).build());
    return sessions;
  }

  protected static List<String> turns(SessionDigest session) {
    return session.turns().stream()
        .map(
            turn -> turn.prompts() + " " + turn.answer() + " " + turn.tools() + " " + turn.ending())
        .toList();
  }

  @Test
  void keepsOnlyWhatThePersonSaw(@TempDir Path home) throws Exception {
    writeHistory(home);
    List<SessionDigest> sessions = read(home);
    assertThat(sessions)
        .extracting(session -> session.id() + " in " + session.project())
        .containsExactly("one in /srv/shop");
    assertThat(turns(sessions.get(0)))
        .containsExactly(
            "[Add a health route] The route returns plain text. [shell] completed",
            "[No, that's wrong. Always return JSON from routes.] It returns JSON now. [] completed",
            "[Now deploy it]  [] failed");
    assertThat(warnings).isEmpty();
  }

  @Test
  void aMissingStoreSaysWhereItLooked(@TempDir Path home) throws Exception {
    assertThat(read(home)).isEmpty();
    assertThat(warnings)
        .singleElement()
        .asString()
        .contains(home.toString(), storeName(), Warning.NO_STORE);
  }
}
