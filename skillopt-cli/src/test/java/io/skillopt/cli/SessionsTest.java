package io.skillopt.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.skillopt.support.Json;
import io.skillopt.support.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The sessions command, through the real sources. */
class SessionsTest {
  private static final Path CORPUS =
      Path.of(System.getProperty("skillopt.root"), "../shared/corpus");
  private static final Set<String> NOTES = Set.of("file", "case", "forked_from", "turns");

  private Sandbox sandbox;

  @BeforeEach
  void createSandbox(@TempDir Path folder) throws IOException {
    sandbox = new Sandbox(folder);
  }

  @Test
  void matchesTheClaudeCorpus() throws IOException {
    Path home = CORPUS.resolve("claude");
    assumeTrue(Files.isDirectory(home));
    Node expected = Json.parse(Files.readAllBytes(home.resolve("expected.json")));

    Map<String, Node> found = sessions("--claude-home", home.toString());

    assertMatches(found, expected.get("sessions"));
    expected
        .get("about")
        .fields()
        .forEach(
            (id, about) ->
                assertThat(found.get(id).get("headless")).isEqualTo(about.get("headless")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.1.0-rc.8", "derived-v2", "derived-v3", "derived-v4"})
  void matchesTheDshCorpus(String version) throws IOException {
    Path corpus = CORPUS.resolve("dsh").resolve(version);
    assumeTrue(Files.isDirectory(corpus));
    Map<String, Node> found = new HashMap<>();

    for (String home : List.of("home-plain", "home-zstd")) {
      found.putAll(
          sessions("--source", "dsh", "--dsh-session-root", corpus + "/" + home + "/sessions"));
    }

    assertMatches(
        found, Json.parse(Files.readAllBytes(corpus.resolve("expected.json"))).get("harvest"));
  }

  @Test
  void autoFallsBackToClaudeAndTextCannotSteerTheTerminal() throws IOException {
    Map<String, Object> prompt =
        Map.of(
            "type",
            "user",
            "cwd",
            sandbox.project,
            "message",
            Map.of("content", "clear \u001b[2J\nthis"));
    Sandbox.write(sandbox.home.resolve(".claude/projects/p/s.jsonl"), Json.compact(prompt) + "\n");
    Sandbox.write(sandbox.home.resolve(".dsh/sessions/p/s/session.jsonl"), "never read\n");

    assertThat(sandbox.run("sessions", "--source", "auto").out())
        .contains("you:   clear  [2J this", "1 session.")
        .doesNotContain("Warning");
  }

  @Test
  void anEmptyHomeSaysWhereItLookedAndWhatToTry() {
    Sandbox.Outcome outcome = sandbox.run("sessions", "--source", "claude,dsh");

    assertThat(outcome.exit()).isZero();
    assertThat(outcome.out()).contains(".claude/projects", ".dsh/sessions", "--scope all");
  }

  private Map<String, Node> sessions(String... flags) throws IOException {
    Sandbox.Outcome outcome =
        sandbox.run(
            Stream.concat(Stream.of("sessions", "--json", "--scope", "all"), Stream.of(flags))
                .toArray(String[]::new));
    assertThat(outcome.out() + outcome.err()).doesNotContain("CANARY_EXCLUDED", "Time sampled");
    return outcome.json().get("sessions").items().stream()
        .collect(Collectors.toMap(session -> session.get("session_id").text(), session -> session));
  }

  private static void assertMatches(Map<String, Node> found, Node expected) {
    assertThat(found.keySet())
        .containsExactlyInAnyOrderElementsOf(
            expected.items(session -> session.get("session_id").text()));
    for (Node session : expected.items()) {
      Node actual = found.get(session.get("session_id").text());
      assertHasFields(actual, session);
      List<Node> turns = session.get("turns").items();
      for (int i = 0; i < turns.size(); i++) {
        assertHasFields(actual.get("turns").items().get(i), turns.get(i));
      }
    }
  }

  private static void assertHasFields(Node actual, Node expected) {
    expected
        .fields()
        .forEach(
            (key, value) -> {
              if (!NOTES.contains(key)) {
                assertThat(actual.get(key)).as(key).isEqualTo(value);
              }
            });
  }
}
