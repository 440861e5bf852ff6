package io.skillopt.internal.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.SkilloptException;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Hosts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
  @TempDir Path folder;
  private Path home;
  private Path project;
  private final List<String> warnings = new ArrayList<>();

  private Hosts.Builder builder() throws IOException {
    home = Files.createDirectories(folder.resolve("home"));
    project = Files.createDirectories(folder.resolve("project"));
    return Hosts.builder().home(home).workingDirectory(project).warnings(warnings::add);
  }

  private static void config(Path base, String name, String text) throws IOException {
    Files.writeString(Files.createDirectories(base.resolve(".skillopt-sleep")).resolve(name), text);
  }

  private static Context context(Hosts.Builder builder) {
    try (Host host = builder.build()) {
      return host.context();
    }
  }

  @Test
  void eachLayerBeatsTheOneBefore() throws IOException {
    Hosts.Builder builder = builder();
    assertThat(context(builder).get(Keys.MAX_OUTPUT_TOKENS))
        .isEqualTo(Keys.MAX_OUTPUT_TOKENS.defaultValue().orElseThrow());
    config(home, "config.json", "{\"max_output_tokens\": 100}");
    assertThat(context(builder).get(Keys.MAX_OUTPUT_TOKENS)).isEqualTo(100);
    config(project, "Config.YML", "max_output_tokens: 50");
    assertThat(context(builder).get(Keys.MAX_OUTPUT_TOKENS)).isEqualTo(50);
    builder.environment(Map.of("SKILLOPT_SLEEP_COMPAT_MAX_TOKENS", "300"));
    assertThat(context(builder).get(Keys.MAX_OUTPUT_TOKENS)).isEqualTo(300);
    assertThat(context(builder.setting("max_output_tokens", 400)).get(Keys.MAX_OUTPUT_TOKENS))
        .isEqualTo(400);
    assertThat(warnings).isEmpty();
  }

  @Test
  void yamlAsPeopleSaveItMeansWhatTheyWrote() throws IOException {
    Hosts.Builder builder = builder();
    config(
        home,
        "config.yaml",
        "\uFEFF# mine\r\n\r\ngate_mode: off\r\nModel: 4.10\r\nval_fraction: 0.2\r\nholdout_fraction: 0.5\r\nmulti_skill_report: yes\r\npreferences:\r\nskill_roots: [a, b]\r\n");

    Context context = context(builder);

    assertThat(context.get(Keys.GATE_MODE)).isEqualTo("off");
    assertThat(context.get(Keys.MODEL)).isEqualTo("4.10");
    assertThat(context.get(Keys.VAL_FRACTION)).isEqualTo(0.2);
    assertThat(context.get(Keys.FANOUT)).isTrue();
    assertThat(context.get(Keys.SKILL_ROOTS)).containsExactly("a", "b");
    assertThat(context.find(Keys.PREFERENCES)).isEmpty();
  }

  @Test
  void everyKeyOfThePeerThatCoreActsOnIsKnownAndNoOther() {
    String keys =
        """
        state_dir
        invoked_project transcript_source projects lookback_hours max_tasks_per_night
        max_sessions_per_night max_tokens_per_night val_fraction holdout_fraction test_fraction seed
        backend model target_backend target_model optimizer_backend optimizer_model
        edit_budget preferences gate_mode gate_metric gate_mixed_weight gate_no_regression evolve_skill
        evolve_memory llm_mine managed_skill_name target_skill_path target_task_filter dream_rollouts
        dream_factor recall_k multi_skill_fanout multi_skill_report skill_roots evidence_log
        evidence_max_chars auto_adopt progress""";
    Schema schema = new Schema(List.of());

    assertThat(keys.split("\\s+")).allMatch(key -> schema.find(key).isPresent());
    assertThat(List.of("redact_secrets", "replay_mode", "opencode_tool_replay"))
        .noneMatch(key -> schema.find(key).isPresent());
  }

  @Test
  void anUnknownKeyIsNamedOnceWithItsNearestMatch() throws IOException {
    Hosts.Builder builder = builder();
    config(home, "config.json", "\uFEFF{\r\n\"edit_budgit\": 2}");

    try (Host host = builder.build()) {
      host.with(Map.of("seed", 1)).close();
    }

    assertThat(warnings)
        .singleElement()
        .asString()
        .contains("line 2", "edit_budgit", "did you mean edit_budget?");
    assertThatThrownBy(builder.setting("sede", 1)::build)
        .hasMessageContaining("did you mean seed?");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "config.json | {~\"seed\": 1,~} | line 3, column 1: not valid JSON",
        "config.json | {~ \"edit_budget\": \"four\"} | line 2, column 2: edit_budget must be a whole number",
        "config.json | {\"seed\": 1,~\"seed\": 2} | line 2, column 1: the key seed is given twice",
        "config.json | [] | line 1, column 1: expected an object",
        "config.yaml | seed: 1~model: a: b | line 2, column 9: not valid YAML",
        "config.yaml | seed: 1~model: {a: b} | line 2, column 1: model must be text",
        "config.yaml | skill_roots: &a [*a] | line 1, column 1: skill_roots must be a list of texts",
        "config.yaml | redact_patterns: a(?=b) | line 1, column 1) is not an RE2 pattern"
      })
  void anErrorNamesItsPlace(String name, String text, String message) throws IOException {
    Hosts.Builder builder = builder();
    config(home, name, text.replace('~', '\n'));

    assertThatThrownBy(builder::build)
        .isInstanceOf(SkilloptException.class)
        .hasMessageContaining(name + ", " + message);
  }

  @Test
  void aProjectCannotSetWhatItIsNotTrustedWith() throws IOException {
    Hosts.Builder builder = builder();
    config(home, "config.json", "{\"max_tokens_per_night\": 1000}");
    config(
        project,
        "config.json",
        """
        {"auto_adopt": true, "redact_secrets": false, "plugin_dirs": ["jars"], "azure_endpoint": "x",
         "codex_path": "./run", "state_dir": ".", "max_tokens_per_night": 0,
         "target_skill_path": "skills/new/SKILL.md"}""");

    try (Host host = builder.build()) {
      assertThat(host.settings().values())
          .containsOnlyKeys(
              "invoked_project", "state_dir", "max_tokens_per_night", "target_skill_path");
      assertThat(host.context().get(Keys.MAX_TOKENS)).isEqualTo(1000);
      assertThat(host.stateDir().startsWith(home)).isTrue();
    }
    assertThat(warnings).hasSize(7);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "../home/x.md",
        "~/x.md",
        "/etc/x.md",
        "out/new/x.md",
        "dangling",
        ".git/hooks/pre-commit"
      })
  void aProjectsPathCannotLeaveIt(String path) throws IOException {
    Hosts.Builder builder = builder();
    Files.createSymbolicLink(project.resolve("out"), home);
    Files.createSymbolicLink(project.resolve("dangling"), home.resolve("absent"));
    config(project, "config.yaml", "target_memory_path: " + path);

    assertThat(context(builder).find(Keys.TARGET_MEMORY_PATH)).isEmpty();
    assertThat(warnings).singleElement().asString().contains("outside the project");
  }

  @Test
  void stateLiesBesideAClaudeHomeThatIsGiven() throws IOException {
    builder();
    Schema schema = new Schema(List.of(Setting.path("claude_home", "")));
    Settings settings =
        new Settings(
            schema,
            new Surroundings(home, project, Map.of(), true, true),
            List.of(Map.entry("claude_home", "copy/.claude")));
    assertThat(settings.values())
        .containsEntry("state_dir", project.resolve("copy/.skillopt-sleep"));
  }

  @ParameterizedTest
  @CsvSource({"0,400000", "900000,400000", "5000,5000"})
  void aProjectCanOnlyLowerEvenADefaultCap(int asked, int cap) throws IOException {
    Hosts.Builder builder = builder();
    config(project, "config.yaml", "max_tokens_per_night: " + asked);
    assertThat(context(builder).get(Keys.MAX_TOKENS)).isEqualTo(cap);
  }

  @Test
  void flagsFollowThePeersRules() throws IOException {
    Hosts.Builder builder = builder();
    config(
        home,
        "config.json",
        "{\"projects\": \"all\", \"max_tasks_per_night\": 9, \"model\": \"m\"}");
    assertThat(context(builder).get(Keys.PROJECTS)).containsExactly("all");

    builder
        .setting("max_tasks", "0")
        .setting("model", "")
        .setting("lookback_hours", "0")
        .setting("project", "sub");
    builder.setting("target_skill_path", "SKILL.md");
    Context context = context(builder);

    assertThat(context.get(Keys.MAX_TASKS)).isEqualTo(9);
    assertThat(context.get(Keys.MODEL)).isEqualTo("m");
    assertThat(context.get(Keys.LOOKBACK_HOURS)).isZero();
    assertThat(context.get(Keys.PROJECTS)).containsExactly("invoked");

    assertThat(context.get(Keys.TARGET_SKILL_PATH)).isEqualTo(project.resolve("sub/SKILL.md"));
    assertThat(context(builder.setting("scope", "all")).get(Keys.PROJECTS)).containsExactly("all");
  }

  @Test
  void aPatternHidesItsFirstGroupOrItsWholeMatch() throws IOException {
    Context context =
        context(builder().setting("redact_patterns", List.of("room (\\d{2,4})", "falcon|q*")));

    assertThat(context.redactor().redact("死锁 falcon in room 101").text())
        .isEqualTo("死锁 [REDACTED] in room [REDACTED]");
  }

  @Test
  void aLinkToAProjectSharesItsState() throws IOException {
    Hosts.Builder builder = builder();
    Path link = Files.createSymbolicLink(folder.resolve("link"), project);

    try (Host host = builder.build();
        Host linked = host.with(Map.of("project", link));
        Host other = host.with(Map.of("project", "sub/project"))) {
      assertThat(linked.stateDir()).isEqualTo(host.stateDir()).isNotEqualTo(other.stateDir());
    }
  }

  @Property(tries = 300, seed = "7")
  void anyTextIsReadOrRefusedByName(
      @ForAll
          @StringLength(max = 14)
          @Chars({
            '{', '}', '[', ']', '"', ':', ',', ' ', '\n', '\t', 'a', '1', '-', '&', '*', '!', '|',
            '%', '\\', '\0'
          })
          String text,
      @ForAll boolean yaml)
      throws IOException {
    Path scratch = Files.createTempDirectory("config");
    Path file = Files.writeString(scratch.resolve(yaml ? "config.yaml" : "config.json"), text);
    try {
      assertThat(ConfigFile.read(file)).allMatch(entry -> entry.place().contains(", line "));
    } catch (SkilloptException e) {
      assertThat(e).hasMessageStartingWith(file.toString());
    } finally {
      Files.delete(file);
      Files.delete(scratch);
    }
  }
}
