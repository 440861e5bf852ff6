package io.skillopt.backend.agents;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.testkit.BackendContract;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What holds for every CLI. */
class EveryAgentTest {
  abstract static class AgentContract extends BackendContract {
    @TempDir Path home;
    private final String name;
    private StandIn cli;

    AgentContract(String name) {
      this.name = name;
    }

    @BeforeEach
    void install() throws IOException {
      cli = new StandIn(home, name);
    }

    @Override
    protected Backend backend() {
      return cli.backend();
    }

    @Override
    protected Optional<Backend> failingBackend() throws IOException {
      return Optional.of(cli.instead("echo 'Something broke'; exit 1").backend());
    }

    @Override
    protected Optional<Backend> silentBackend() throws IOException {
      return Optional.of(cli.instead("exec sleep 600").backend());
    }

    @Test
    void asksOnStdinInAnEmptyFolderThatIsThenDeleted() throws Exception {
      Reply reply = cli.ask("");

      assertThat(reply.text()).isEqualTo("Fine.");
      assertThat(reply.inputTokens()).hasValue(120);
      assertThat(reply.outputTokens()).hasValue(30);
      assertThat(cli.saw("stdin")).isEqualTo("[skillopt] /context 请 $(date)");
      assertThat(cli.saw("arguments")).doesNotContain("/context");
      assertThat(cli.saw("workspace")).isEmpty();
      String workspace =
          cli.saw("environment")
              .lines()
              .filter(line -> line.startsWith("PWD="))
              .findFirst()
              .orElseThrow();
      assertThat(Path.of(workspace.substring("PWD=".length())).getParent().getParent())
          .doesNotExist();
    }

    @Test
    void refusesAVersionThatCannotBeIsolatedBeforeAnyCall() throws Exception {
      cli.write("bin/help", "--help --model");

      assertThat(cli.failure())
          .hasMessageContaining("cannot promise")
          .matches(BackendException::isFatal);
      assertThat(home.resolve("bin/stdin")).doesNotExist();
    }
  }

  @Nested
  class Claude extends AgentContract {
    Claude() {
      super("claude");
    }
  }

  @Nested
  class Codex extends AgentContract {
    Codex() {
      super("codex");
    }
  }

  @Nested
  class Copilot extends AgentContract {
    Copilot() {
      super("copilot");
    }
  }

  @Nested
  class Cursor extends AgentContract {
    Cursor() {
      super("cursor");
    }
  }

  @Nested
  class Dsh extends AgentContract {
    Dsh() {
      super("dsh");
    }
  }

  @Nested
  class OpenCode extends AgentContract {
    OpenCode() {
      super("opencode");
    }
  }

  @Nested
  class Pi extends AgentContract {
    Pi() {
      super("pi");
    }
  }
}
