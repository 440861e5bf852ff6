package io.skillopt.source.pi;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.Context;
import io.skillopt.api.source.AgentLayout;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.Turn;
import io.skillopt.api.source.Warning;
import io.skillopt.testkit.internal.SharedConversation;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PiSourceTest extends SharedConversation {

  static SessionSource sourceIn(Path home) {
    return new PiSourceProvider().create(Context.builder(home, home).build());
  }

  static String fixture() throws IOException {
    return fixture("session.jsonl");
  }

  static void store(Path home, String text) throws IOException {
    write(home.resolve(".pi/agent/sessions/--srv-shop--/one.jsonl"), text);
  }

  @Override
  protected SessionSource source(Path home) {
    return sourceIn(home);
  }

  @Override
  protected void writeHistory(Path home) throws Exception {
    store(home, fixture());
  }

  @Override
  protected String storeName() {
    return ".pi/agent/sessions";
  }

  @Test
  void aForkListsOnlyItsOwnTurnsAndASkillOnlyItsName(@TempDir Path home) throws Exception {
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

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "<file name='/a'>\nBody\n</file>\nBody\n</file>\n",
        "<file name='/a.png'></file>\n<file name='/b'>\nBody\n</file>\n<file name='/c.png'>[Image]</file>\n"
      })
  void attachedFilesGoAndTypedTagsStay(String attached, @TempDir Path home) throws Exception {
    String typed = "Close each <file name='a'> with </file>";
    String message = (attached + typed).replace("'", "\\\"").replace("\n", "\\n");
    store(home, fixture().replace("Now deploy it", message));
    assertThat(read(home).get(0).turns())
        .flatExtracting(Turn::prompts)
        .contains(typed.replace('\'', '"'));
  }

  @Test
  void versionOneIsAList(@TempDir Path home) throws Exception {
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
      throws Exception {
    store(home, fixture().replace(old, replacement));
    assertThat(read(home)).isEmpty();
    assertThat(warnings).extracting(Warning::code).containsExactly(code);
  }

  @Test
  void rulesNeverSwitchAClaudeFileOff(@TempDir Path project) throws Exception {
    Path claude = write(project.resolve("CLAUDE.md"), "");
    assertThat(source(project).layout(project).instructionFiles().get(0)).isEqualTo(claude);
  }

  @Test
  void aTitleMayComeBeforeTheHeader(@TempDir Path home) throws Exception {
    store(home, "{\"type\":\"title\",\"title\":\"routes\"}\n" + fixture());
    assertThat(read(home).get(0).turns()).hasSize(3);
    assertThat(warnings).isEmpty();
  }

  @Test
  void aReminderStartsNoTurn(@TempDir Path home) throws Exception {
    store(home, fixture().replace("Now deploy it", "<system-reminder>Go on.</system-reminder>"));
    assertThat(read(home).get(0).turns()).hasSize(2);
  }

  @Test
  void theLayoutHasOneFileOfEveryFolderAbove(@TempDir Path home) throws Exception {
    Path above = write(home.resolve("src/AGENTS.md"), "");
    Path hidden = write(home.resolve("src/CLAUDE.md"), "");
    Path personal = write(home.resolve(".pi/agent/CLAUDE.md"), "");
    Path project = home.resolve("src/shop");
    Path claude = write(project.resolve("CLAUDE.md"), "");

    AgentLayout layout = source(home).layout(project);
    assertThat(layout.instructionFiles()).contains(above, personal).doesNotContain(hidden);
    assertThat(layout.personalFile()).contains(personal);
    assertThat(layout.folderFile(project.resolve("web"))).isEmpty();
    assertThat(layout.limit().objection(project.resolve("AGENTS.md"), 9).orElseThrow())
        .contains(claude.toString());
  }
}
