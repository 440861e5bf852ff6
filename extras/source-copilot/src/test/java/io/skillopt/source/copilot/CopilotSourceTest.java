package io.skillopt.source.copilot;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.Context;
import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.Warning;
import io.skillopt.testkit.SessionSourceContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CopilotSourceTest extends SessionSourceContract {
  private final List<Warning> warnings = new ArrayList<>();

  static SessionSource sourceIn(Path home) {
    return new CopilotSourceProvider().create(Context.builder(home, home).build());
  }

  static String fixture() throws IOException {
    return fixture("chat.jsonl");
  }

  private static String fixture(String name) throws IOException {
    return Files.readString(Path.of("src/test/resources", name));
  }

  static void store(Path home, String text) throws IOException {
    Path storage = home.resolve(".config/Code/User/workspaceStorage/abc");
    write(storage.resolve("workspace.json"), "{\"folder\": \"file:///srv/shop\"}");
    write(storage.resolve("chatSessions/one.jsonl"), text);
  }

  private static Path write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  @Override
  protected SessionSource source(Path home) {
    return sourceIn(home);
  }

  @Override
  protected void writeHistory(Path home) throws IOException {
    store(home, fixture());
  }

  private List<SessionDigest> read(Path home) throws IOException {
    List<SessionDigest> sessions = new ArrayList<>();
    source(home).harvest(Harvest.builder(sessions::add, warnings::add).build());
    return sessions;
  }

  private static List<String> turns(SessionDigest session) {
    return session.turns().stream()
        .map(
            turn -> turn.prompts() + " " + turn.answer() + " " + turn.tools() + " " + turn.ending())
        .toList();
  }

  @Test
  void keepsOnlyWhatThePersonSaw(@TempDir Path home) throws IOException {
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
  void aMissingStoreSaysWhereItLooked(@TempDir Path home) throws IOException {
    assertThat(read(home)).isEmpty();
    assertThat(warnings)
        .singleElement()
        .asString()
        .contains(home.toString(), "Code - Insiders", Warning.NO_STORE);
  }

  @Test
  void readsAWholeDocumentOfAMultiRootWorkspace(@TempDir Path home) throws IOException {
    Path storage =
        home.resolve("Library/Application Support/Code - Insiders/User/workspaceStorage/abc");
    write(
        storage.resolve("workspace.json"),
        "{\"workspace\": \"file:///srv/c++%20%E5%BA%97/all.code-workspace\"}");
    write(
        storage.resolve("chatSessions/old.json"),
        """
        {"requests": [{"agent": {"extensionId": "GitHub.copilot-chat"}, "timestamp": 1767607200,
          "message": {"text": "Hello"}, "response": [{"value": "Hi"}]}]}
        """);
    SessionDigest session = read(home).get(0);
    assertThat(session.project()).isEqualTo("/srv/c++ 店");
    assertThat(session.updated()).isEqualTo("2026-01-05T10:00:00Z");
    assertThat(turns(session)).containsExactly("[Hello] Hi [] completed");
  }
}
