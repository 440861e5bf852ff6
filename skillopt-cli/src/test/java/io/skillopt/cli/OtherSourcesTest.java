package io.skillopt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.Context;
import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.SessionSourceProvider;
import io.skillopt.api.source.Warning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.ServiceLoader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every source under extras/, on the fixture of its own module. */
class OtherSourcesTest {
  private static final String PRIVATE = "CANARY_EXCLUDED";
  private static final Pattern JSON_VALUE = Pattern.compile("(?<=[:\\[])(?:\"[^\"\\\\']*\"|\\d+)");
  private static final List<String> ODD_VALUES =
      List.of(
          "null",
          "-1",
          "1e999",
          "99999999999999999999",
          "true",
          "\"\"",
          "[]",
          "[null]",
          "{}",
          "\"\\ud800\"");

  enum Agent {
    CODEX("rollout.jsonl", ".codex/sessions/2026/01/05/rollout-one.jsonl"),
    CURSOR("transcript.jsonl", ".cursor/projects/shop/agent-transcripts/one/one.jsonl"),
    COPILOT("chat.jsonl", ".config/Code/User/workspaceStorage/abc/chatSessions/one.jsonl"),
    COPILOT_CLI("session-store.sql", ".copilot/session-store.db"),
    PI("session.jsonl", ".pi/agent/sessions/shop/one.jsonl"),
    OPENCODE("opencode.sql", ".local/share/opencode/opencode.db");

    final String fixture;
    final String place;

    Agent(String fixture, String place) {
      this.fixture = fixture;
      this.place = place;
    }

    String source() {
      return name().toLowerCase(Locale.ROOT);
    }

    String history(Sandbox box) throws IOException {
      Path module =
          Path.of(
              System.getProperty("skillopt.root"),
              "extras",
              "source-" + source().replace('_', '-'));
      return Files.readString(module.resolve("src/test/resources").resolve(fixture))
          .replace("/srv/shop", box.project.toString());
    }

    Path install(Sandbox box, String history) throws Exception {
      Sandbox.write(
          box.home.resolve(".cursor/projects/shop/.workspace-trusted"),
          "{\"workspacePath\": \"" + box.project + "\"}");
      Sandbox.write(
          box.home.resolve(".config/Code/User/workspaceStorage/abc/workspace.json"),
          "{\"folder\": \"" + box.project.toUri() + "\"}");
      boolean database = place.endsWith(".db");
      Path file = Sandbox.write(box.home.resolve(place), database ? "" : history);
      if (database) {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
            Statement sql = connection.createStatement()) {
          sql.executeUpdate(history);
        }
      }
      return file;
    }
  }

  @ParameterizedTest
  @EnumSource
  void runsANight(Agent agent, @TempDir Path folder) throws Exception {
    Sandbox box = new Sandbox(folder);
    agent.install(box, agent.history(box));
    Sandbox.Outcome night =
        box.run(
            "run",
            "--source",
            agent.source(),
            "--backend",
            "mock",
            "--lookback-hours",
            "0",
            "--json");

    assertThat(night.exit()).as(night.err()).isZero();
    assertThat(night.json().get("n_sessions").number().intValue()).isEqualTo(1);
    assertThat(night.json().get("spend").items()).isEmpty();
    try (Stream<Path> files = Files.walk(folder)) {
      assertThat(
              files.filter(
                  file -> file.toString().contains(".skillopt-sleep") && Files.isRegularFile(file)))
          .isNotEmpty()
          .allSatisfy(file -> assertThat(file).content(UTF_8).doesNotContain(PRIVATE));
    }
  }

  @Test
  void oneNightReadsThemAll(@TempDir Path folder) throws Exception {
    Sandbox box = new Sandbox(folder);
    for (Agent agent : Agent.values()) {
      agent.install(box, agent.history(box));
    }
    String all = Arrays.stream(Agent.values()).map(Agent::source).collect(Collectors.joining(","));
    Sandbox.Outcome night =
        box.run("run", "--source", all, "--backend", "mock", "--lookback-hours", "0", "--json");
    assertThat(night.json().get("n_sessions").number().intValue()).isEqualTo(Agent.values().length);
  }

  /** A reader's own exception would show as {@code harvest.unreadable}. */
  @ParameterizedTest
  @EnumSource
  void oddValuesAndDamagedBytesNeverCrashAReader(Agent agent, @TempDir Path folder)
      throws Exception {
    Sandbox box = new Sandbox(folder);
    String history = agent.history(box);
    SessionSource source =
        ServiceLoader.load(SessionSourceProvider.class).stream()
            .map(ServiceLoader.Provider::get)
            .filter(provider -> provider.name().equals(agent.source()))
            .findFirst()
            .orElseThrow()
            .create(Context.builder(box.home, box.project).build());
    Random random = new Random(8);
    List<SessionDigest> sessions = new ArrayList<>();
    List<Warning> warnings = new ArrayList<>();
    for (int round = 0; round < 40; round++) {
      Path file =
          agent.install(
              box,
              JSON_VALUE
                  .matcher(history)
                  .replaceAll(
                      value ->
                          Matcher.quoteReplacement(
                              random.nextInt(12) == 0
                                  ? ODD_VALUES.get(random.nextInt(ODD_VALUES.size()))
                                  : value.group())));
      if (round % 2 == 1) {
        byte[] bytes = Files.readAllBytes(file);
        random.ints(5, 0, bytes.length).forEach(at -> bytes[at] = (byte) random.nextInt());
        Files.write(
            file, round % 6 == 1 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes);
      }
      source.harvest(Harvest.builder(sessions::add, warnings::add).build());
    }
    assertThat(sessions).isNotEmpty();
    assertThat(warnings).extracting(Warning::code).doesNotContain("harvest.unreadable");
    assertThat(warnings.toString()).doesNotContain(PRIVATE);
  }
}
