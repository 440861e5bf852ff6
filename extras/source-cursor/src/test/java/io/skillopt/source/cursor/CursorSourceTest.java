package io.skillopt.source.cursor;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.Context;
import io.skillopt.api.source.AgentLayout;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.testkit.internal.SharedConversation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CursorSourceTest extends SharedConversation {

  static SessionSource sourceIn(Path home) {
    return new CursorSourceProvider().create(Context.builder(home, home).build());
  }

  static String fixture() throws IOException {
    return fixture("transcript.jsonl");
  }

  static void store(Path home, String text) throws IOException {
    Path workspace = home.resolve(".cursor/projects/srv-shop");
    write(workspace.resolve(".workspace-trusted"), "{\"workspacePath\": \"/srv/shop\"}");
    write(workspace.resolve("agent-transcripts/one/one.jsonl"), text);
    write(workspace.resolve("agent-transcripts/one/subagents/child.jsonl"), text);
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
    return ".cursor/projects";
  }

  @Test
  void findsAnUnrecordedWorkspaceByItsSlugUnlessTwoFit(@TempDir Path home) throws Exception {
    Path inside = Files.createDirectories(home.toRealPath().resolve("shop/web app"));
    write(
        home.resolve(".cursor/projects/" + Slugs.of(inside) + "/agent-transcripts/flat.jsonl"),
        fixture());
    assertThat(read(home)).extracting(SessionDigest::project).containsExactly(inside.toString());
    Files.createDirectory(home.resolve("shop-web-app"));
    assertThat(read(home)).extracting(SessionDigest::project).containsExactly("");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<system_reminder>Go on.</system_reminder>",
        "Deploy\\n\\nImplement the plan as specified, it is attached for your reference. Do it."
      })
  void aMessageThatNobodyTypedStartsNoTurn(String message, @TempDir Path home) throws Exception {
    store(home, fixture().replace("Now deploy it", message));
    assertThat(read(home).get(0).turns()).hasSize(2);
  }

  @Test
  void aRuleIsLoadedOnEveryTurnOnlyIfItSaysSo(@TempDir Path project) throws Exception {
    Path always =
        write(project.resolve(".cursor/rules/a.mdc"), "\uFEFF---\r\nalwaysApply: true\r\n---\r\n");
    Path scoped = write(project.resolve(".cursor/rules/web/b.mdc"), "---\nglobs: web/**\n---\n");
    Path nested = write(project.resolve("web/AGENTS.md"), "");

    AgentLayout layout = source(project).layout(project);
    assertThat(layout.instructionFiles()).contains(always);
    assertThat(layout.conditionalFiles()).containsExactly(scoped, nested);
    assertThat(layout.folderFile(project.resolve("web")).orElseThrow().path()).isEqualTo(nested);
    assertThat(layout.personalFile()).isEmpty();
  }
}
