package io.skillopt.source.copilot;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.Context;
import io.skillopt.api.source.AgentLayout;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.Turn;
import io.skillopt.testkit.internal.SharedConversation;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CopilotSourceTest extends SharedConversation {

  static SessionSource sourceIn(Path home) {
    return new CopilotSourceProvider().create(Context.builder(home, home).build());
  }

  static String fixture() throws IOException {
    return fixture("chat.jsonl");
  }

  static void store(Path home, String text) throws IOException {
    Path storage = home.resolve(".config/Code/User/workspaceStorage/abc");
    write(storage.resolve("workspace.json"), "{\"folder\": \"file:///srv/shop\"}");
    write(storage.resolve("chatSessions/one.jsonl"), text);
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
    return "Code - Insiders";
  }

  @Test
  void readsAWholeDocumentOfAMultiRootWorkspace(@TempDir Path home) throws Exception {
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

  @Test
  void anUndoneRequestAndAPressedButtonAreNoPrompts(@TempDir Path home) throws Exception {
    String request = "{'agent':{'extensionId':'github.copilot-chat'},'message':{'text':'%s'}%s}";
    String log =
        "{'kind':0,'v':{'requests':["
            + String.join(
                ",",
                request.formatted("a", ""),
                request.formatted("PRIVATE", ",'confirmation':'Continue'"),
                request.formatted("<system-reminder>PRIVATE</system-reminder> b", ""),
                request.formatted("PRIVATE", ""))
            + "]}}\n{'kind':1,'k':['requests',3,'shouldBeRemovedOnSend'],'v':{'requestId':'r'}}\n";
    store(home, log.replace('\'', '"'));
    assertThat(read(home).get(0).turns()).flatExtracting(Turn::prompts).containsExactly("a", "b");
  }

  @Test
  void aFoldersRulesGoToAFileThatNamesIt(@TempDir Path project) throws Exception {
    AgentLayout.FolderFile file =
        source(project).layout(project).folderFile(project.resolve("web/ui")).orElseThrow();
    assertThat(file.header()).contains("applyTo: \"web/ui/**\"");
    write(file.path(), file.header());

    AgentLayout layout = source(project).layout(project);
    assertThat(layout.conditionalFiles()).containsExactly(file.path());
    assertThat(layout.folderFile(project.resolve("a,b"))).isEmpty();
  }
}
