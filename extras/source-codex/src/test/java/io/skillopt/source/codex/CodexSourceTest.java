package io.skillopt.source.codex;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.github.luben.zstd.Zstd;
import io.skillopt.api.Context;
import io.skillopt.api.source.JsonFields;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.Turn;
import io.skillopt.api.source.Warning;
import io.skillopt.testkit.internal.SharedConversation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CodexSourceTest extends SharedConversation {

  static SessionSource sourceIn(Path home) {
    return new CodexSourceProvider().create(Context.builder(home, home).build());
  }

  static String fixture() throws IOException {
    return fixture("rollout.jsonl");
  }

  static void store(Path home, String text) throws IOException {
    write(home.resolve(".codex/sessions/2026/01/05/rollout-one.jsonl"), text);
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
    return ".codex/sessions";
  }

  @Test
  void readsALegacyForkOnceThoughItIsAlsoCompressed(@TempDir Path home) throws Exception {
    String fork = fixture("legacy-fork.jsonl");
    Path plain = write(home.resolve(".codex/archived_sessions/fork.jsonl"), fork);
    Files.write(plain.resolveSibling("fork.jsonl.zst"), Zstd.compress(fork.getBytes(UTF_8)));
    assertThat(read(home)).hasSize(1);
    Files.delete(plain);
    SessionDigest session = read(home).get(0);
    assertThat(turns(session)).containsExactly("[Try another way]  [] interrupted");
    assertThat(session.skills()).containsExactly("sql");
    assertThat(session.isHeadless()).isTrue();
  }

  @Test
  void skipsSubAgentsAndOnlyTheBadLineOfARollout(@TempDir Path home) throws Exception {
    store(home, fixture().replaceFirst("\n", "\n{\"half\n"));
    write(
        home.resolve(".codex/sessions/child.jsonl"),
        fixture().replace("\"cli\"", "{\"subagent\":\"review\"}"));
    assertThat(read(home))
        .singleElement()
        .satisfies(session -> assertThat(session.turns()).hasSize(3));
    assertThat(warnings).extracting(Warning::code).containsExactly("codex.bad-line");
  }

  @Test
  void rulesGoToAnOverrideFileIfThereIsOne(@TempDir Path project) throws Exception {
    Path override = write(project.resolve("AGENTS.override.md"), "");
    assertThat(source(project).layout(project).instructionFiles().get(0)).isEqualTo(override);
  }

  @Test
  void matchesTheCorpusExactly(@TempDir Path home) throws Exception {
    Path corpus = Path.of(System.getProperty("skillopt.root"), "../shared/corpus/codex");
    assumeTrue(Files.isDirectory(corpus));
    Files.createSymbolicLink(home.resolve(".codex"), corpus);
    JsonValue expected =
        JsonValue.parse(corpus.resolve("expected.json"), JsonFields.all()).orElseThrow();
    List<Object> found = new ArrayList<>();
    for (SessionDigest session : read(home)) {
      found.add(
          Map.of(
              "session_id", session.id(),
              "project", session.project(),
              "user_prompts",
                  session.turns().stream().flatMap(turn -> turn.prompts().stream()).toList(),
              "assistant_finals",
                  session.turns().stream()
                      .map(Turn::answer)
                      .filter(text -> !text.isEmpty())
                      .toList(),
              "tools_used",
                  session.turns().stream()
                      .flatMap(turn -> turn.tools().stream())
                      .distinct()
                      .toList(),
              "skills_used", session.skills()));
      assertThat(session.isHeadless())
          .isEqualTo(expected.get("about").get(session.id()).get("headless").isTrue());
    }
    assertThat(found)
        .containsExactlyInAnyOrderElementsOf((List<?>) expected.get("sessions").plain());
    assertThat(warnings).isEmpty();
  }
}
