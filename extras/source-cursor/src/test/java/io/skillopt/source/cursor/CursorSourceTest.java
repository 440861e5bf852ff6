package io.skillopt.source.cursor;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.Context;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.testkit.internal.SharedConversation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
}
