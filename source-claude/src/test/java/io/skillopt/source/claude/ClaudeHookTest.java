package io.skillopt.source.claude;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.source.JsonValue;
import io.skillopt.support.AtomicFiles;
import io.skillopt.support.Json;
import io.skillopt.support.text.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClaudeHookTest {
  private static final Path SCRIPT = Path.of("/state/项目 it's/guard");
  private static final String OURS = Json.compact("'/state/项目 it'\\''s/guard'");
  private static final String THEIRS = "{\"type\": \"command\", \"command\": \"lint\"}";

  @TempDir Path project;
  private ClaudeHook hook;

  @BeforeEach
  void start() {
    hook = new ClaudeHook(project.resolve("home"));
  }

  private Path file() {
    return project.resolve(".claude/settings.local.json");
  }

  private void write(String text) throws IOException {
    Files.createDirectories(file().getParent());
    Files.writeString(file(), text);
  }

  private List<String> commands() throws IOException {
    return JsonValue.of(Json.parse(Files.readAllBytes(file())).value())
        .get("hooks")
        .get("PreToolUse")
        .items()
        .stream()
        .flatMap(group -> group.get("hooks").items().stream())
        .map(each -> each.get("command").text())
        .toList();
  }

  static Stream<String> settings() {
    return Stream.of(
            "{}",
            "{\n\t\"model\" : \"模型 \\u00e9\",\n\t\"n\": 1.50e3\n}\n\n",
            "{\n  \"hooks\": {}\n}",
            "{\n  \"hooks\": {\"PreToolUse\": []}\n}",
            "{\"hooks\": {\"PreToolUse\": [ ]}}",
            "{\"env\": {\"hooks\": {}}, \"hooks\": {\"Stop\": [{\"hooks\": [" + THEIRS + "]}]}}",
            "{\"note\": \""
                + "é".repeat(40_000)
                + "\",\n\"hooks\": {\"PreToolUse\": [\n{\"hooks\": ["
                + THEIRS
                + "]}\n]}}")
        .flatMap(text -> Stream.of(text, "\ufeff" + text.replace("\n", "\r\n")));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("settings")
  void allElseStaysByteForByte(String text) throws IOException {
    write(text);
    List<String> expected = new ArrayList<>(commands());
    expected.add(0, Shell.quote(SCRIPT.toString()));

    hook.install(project, SCRIPT);
    hook.install(project, SCRIPT);
    assertThat(commands()).isEqualTo(expected);
    if (text.contains("\r\n")) {
      assertThat(Files.readString(file())).doesNotContainPattern("(?<!\r)\n");
    }

    hook.remove(project, SCRIPT);
    hook.remove(project, SCRIPT);
    assertThat(Files.readString(file())).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\n", " \r\n", "{\n}\n"})
  void anEmptyFileOfTheUsersStays(String text) throws IOException {
    write(text);
    hook.install(project, SCRIPT);
    assertThat(hook.isActive(project, SCRIPT)).isTrue();
    hook.remove(project, SCRIPT);

    assertThat(hook.isActive(project, SCRIPT)).isFalse();
    assertThat(Files.readString(file())).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {".claude/settings.local.json", ".claude/settings.json", "home/settings.json"})
  void noHookIsInstalledOrActiveWhileAllAreSwitchedOff(String name) throws IOException {
    hook.install(project, SCRIPT);
    String hooks = Files.readString(file()).substring(1);
    AtomicFiles.write(project.resolve(name), "{\"disableAllHooks\": true," + hooks);

    assertThat(hook.isActive(project, SCRIPT)).isFalse();
    assertThatThrownBy(() -> hook.install(project, SCRIPT))
        .hasMessageContainingAll(name, "disableAllHooks");
    write("{\"disableAllHooks\": false," + hooks);
    assertThat(hook.isActive(project, SCRIPT)).isTrue();
  }

  @Test
  void aFileOfOurOwnGoesWithItsLastHook() throws IOException {
    Path other = Path.of("/other");
    hook.remove(project, SCRIPT);
    hook.install(project, SCRIPT);
    hook.install(project, other);
    hook.remove(project, other);
    assertThat(commands()).hasSize(1);

    hook.remove(project, SCRIPT);
    assertThat(file()).doesNotExist();
  }

  static Stream<List<String>> laidOutAnew() {
    String theirs = "{\"hooks\": [" + THEIRS + "]}";
    String own = "{\n\"command\": " + OURS + ",\n\"type\": \"command\"\n}";
    String group = "{\n\"hooks\": [\n" + own + "\n]\n}";
    return Stream.of(
        List.of(group, ""),
        List.of(group.replace("项目", "\\u9879\\u76ee"), ""),
        List.of(group + ", " + theirs, " " + theirs),
        List.of(theirs + ",\n" + group, theirs),
        List.of("{\"hooks\": [" + THEIRS + ", " + own + "]}", theirs));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("laidOutAnew")
  void itIsFoundInAFileThatWasLaidOutAnew(List<String> beforeAndAfter) throws IOException {
    String text =
        "{\"permissions\": {\"allow\": [" + OURS + "]}, \"hooks\": {\"PreToolUse\": [GROUPS]}}";
    write(text.replace("GROUPS", beforeAndAfter.get(0)));

    hook.install(project, SCRIPT);
    hook.remove(project, SCRIPT);

    assertThat(Files.readString(file())).isEqualTo(text.replace("GROUPS", beforeAndAfter.get(1)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{",
        "[]",
        "{} {}",
        "{\"a\": 1,}",
        "// note\n{}",
        "{\"hooks\": []}",
        "{\"hooks\": {\"PreToolUse\": {}}}",
        "{\"hooks\": {\"PreToolUse\": []}, \"hooks\": {}}"
      })
  void whatIsNotSettingsIsNamedAndLeftAlone(String text) throws IOException {
    write(text);

    assertThatThrownBy(() -> hook.install(project, SCRIPT))
        .isInstanceOf(SkilloptException.class)
        .hasMessageContaining(file().toString());
    assertThat(Files.readString(file())).isEqualTo(text);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aLinkOutOfTheProjectIsNotFollowed(@TempDir Path elsewhere) throws IOException {
    Files.createSymbolicLink(project.resolve(".claude"), elsewhere);

    assertThatThrownBy(() -> hook.install(project, SCRIPT))
        .hasMessageContaining("out of the project");
    assertThat(elsewhere).isEmptyDirectory();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void anOddPathStaysText() throws Exception {
    Path script =
        Files.writeString(
            project.resolve("a b'\"$(exit 1)`exit 1`;\\*\n$HOME"), "#!/bin/sh\nexit 7\n");
    assertThat(script.toFile().setExecutable(true)).isTrue();
    hook.install(project, script);

    assertThat(new ProcessBuilder("sh", "-c", commands().get(0)).start().waitFor()).isEqualTo(7);
  }
}
