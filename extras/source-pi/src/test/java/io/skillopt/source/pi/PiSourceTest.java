package io.skillopt.source.pi;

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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PiSourceTest extends SessionSourceContract {
  private final List<Warning> warnings = new ArrayList<>();

  static SessionSource sourceIn(Path home) {
    return new PiSourceProvider().create(Context.builder(home, home).build());
  }

  static String fixture() throws IOException {
    return fixture("session.jsonl");
  }

  private static String fixture(String name) throws IOException {
    return Files.readString(Path.of("src/test/resources", name));
  }

  static void store(Path home, String text) throws IOException {
    write(home.resolve(".pi/agent/sessions/--srv-shop--/one.jsonl"), text);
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
        .contains(home.toString(), ".pi/agent/sessions", Warning.NO_STORE);
  }

  @Test
  void aForkListsOnlyItsOwnTurnsAndASkillOnlyItsName(@TempDir Path home) throws IOException {
    String skill =
        "<skill name=\\\"ship\\\" location=\\\"/s\\\">\\nBody\\n</skill>\\n\\nto staging";
    store(
        home,
        fixture()
            .replace("00:00.000Z\"", "00:09.000Z\",\"parentSession\":\"/p\"")
            .replace("Now deploy it", skill));
    SessionDigest session = read(home).get(0);
    assertThat(turns(session)).containsExactly("[/ship to staging]  [] failed");
    assertThat(session.skills()).containsExactly("ship");
  }

  @Test
  void versionOneIsAList(@TempDir Path home) throws IOException {
    store(
        home,
        fixture()
            .replace("\"version\":3,", "")
            .replaceAll("\"id\":\"e\\d+\",\"parentId\":[^,]+,", ""));
    assertThat(read(home).get(0).turns()).hasSize(4);
  }

  @ParameterizedTest
  @CsvSource({
    ":3,:4,pi.unknown-version",
    "\"id\":\"e7\",\"id\":\"e6\",pi.broken-tree",
    "Id\":\"e1\",Id\":\"e9\",pi.broken-tree",
    "\"session\",\"other\",pi.no-header"
  })
  void aBrokenLogIsSkippedWhole(String old, String replacement, String code, @TempDir Path home)
      throws IOException {
    store(home, fixture().replace(old, replacement));
    assertThat(read(home)).isEmpty();
    assertThat(warnings).extracting(Warning::code).containsExactly(code);
  }

  @Test
  void rulesNeverSwitchAClaudeFileOff(@TempDir Path project) throws IOException {
    Path claude = write(project.resolve("CLAUDE.md"), "");
    assertThat(source(project).layout(project).instructionFiles().get(0)).isEqualTo(claude);
  }
}
