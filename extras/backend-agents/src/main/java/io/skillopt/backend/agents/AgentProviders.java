package io.skillopt.backend.agents;

import com.google.auto.service.AutoService;
import io.skillopt.api.Context;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.BackendProvider;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The backends that run an agent's own command line, so that a subscription is enough. */
public final class AgentProviders {
  private AgentProviders() {}

  /** The {@code claude} backend. */
  @AutoService(BackendProvider.class)
  public static final class Claude extends AgentProvider {
    /** For {@link java.util.ServiceLoader} and for embedders. */
    public Claude() {
      super("claude", "claude", "Claude Code");
    }

    @Override
    List<String> loginQuestion() {
      return List.of("auth", "status");
    }

    @Override
    Agent agent(Program program) throws BackendException, IOException, InterruptedException {
      return ClaudeAgent.probe(program);
    }

    @Override
    Account account(Context context, Map<String, String> environment)
        throws BackendException, IOException {
      return new ClaudeLogin(context, environment).account();
    }
  }

  /** The {@code codex} backend. */
  @AutoService(BackendProvider.class)
  public static final class Codex extends AgentProvider {
    /** For {@link java.util.ServiceLoader} and for embedders. */
    public Codex() {
      super("codex", "codex", "Codex");
    }

    @Override
    List<String> loginQuestion() {
      return List.of("login", "status");
    }

    @Override
    Agent agent(Program program) throws BackendException, IOException, InterruptedException {
      return CodexAgent.probe(program);
    }

    @Override
    Account account(Context context, Map<String, String> environment)
        throws BackendException, IOException {
      return CodexAgent.account(context);
    }
  }

  /** The {@code copilot} backend. */
  @AutoService(BackendProvider.class)
  public static final class Copilot extends AgentProvider {
    /** For {@link java.util.ServiceLoader} and for embedders. */
    public Copilot() {
      super("copilot", "copilot", "GitHub Copilot CLI");
    }

    @Override
    Agent agent(Program program) throws BackendException, IOException, InterruptedException {
      return CopilotAgent.probe(program);
    }

    @Override
    Account account(Context context, Map<String, String> environment)
        throws BackendException, IOException {
      return CopilotAgent.account(context, environment);
    }
  }

  /** The {@code cursor} backend. */
  @AutoService(BackendProvider.class)
  public static final class Cursor extends AgentProvider {
    /** For {@link java.util.ServiceLoader} and for embedders. */
    public Cursor() {
      super("cursor", "cursor-agent", "Cursor Agent");
    }

    @Override
    Agent agent(Program program) throws BackendException, IOException, InterruptedException {
      return CursorAgent.probe(program);
    }

    @Override
    Account account(Context context, Map<String, String> environment) {
      return CursorAgent.account(context);
    }
  }

  /** The {@code dsh} backend. */
  @AutoService(BackendProvider.class)
  public static final class Dsh extends AgentProvider {
    /** For {@link java.util.ServiceLoader} and for embedders. */
    public Dsh() {
      super("dsh", "dsh", "DeepSeek Harness");
    }

    @Override
    Agent agent(Program program) throws BackendException, IOException, InterruptedException {
      return DshAgent.probe(program);
    }

    @Override
    Account account(Context context, Map<String, String> environment)
        throws BackendException, IOException {
      return DshAgent.account(context);
    }
  }

  /** The {@code opencode} backend. */
  @AutoService(BackendProvider.class)
  public static final class OpenCode extends AgentProvider {
    /** For {@link java.util.ServiceLoader} and for embedders. */
    public OpenCode() {
      super("opencode", "opencode", "OpenCode");
    }

    @Override
    Agent agent(Program program) throws BackendException, IOException, InterruptedException {
      return OpenCodeAgent.probe(program);
    }

    @Override
    Account account(Context context, Map<String, String> environment)
        throws BackendException, IOException {
      return OpenCodeAgent.account(context, environment);
    }
  }

  /** The {@code pi} backend. */
  @AutoService(BackendProvider.class)
  public static final class Pi extends AgentProvider {
    /** For {@link java.util.ServiceLoader} and for embedders. */
    public Pi() {
      super("pi", "pi", "Pi");
    }

    @Override
    Agent agent(Program program) throws BackendException, IOException, InterruptedException {
      return PiAgent.probe(program);
    }

    @Override
    Account account(Context context, Map<String, String> environment) throws IOException {
      return PiAgent.account(context);
    }
  }
}
