package io.skillopt.backend.agents;

import com.google.auto.service.AutoService;
import io.skillopt.api.backend.BackendProvider;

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
    Agent agent() {
      return new ClaudeAgent();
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
    Agent agent() {
      return new CodexAgent();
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
    Agent agent() {
      return new CopilotAgent();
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
    Agent agent() {
      return new CursorAgent();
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
    Agent agent() {
      return new DshAgent();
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
    Agent agent() {
      return new OpenCodeAgent();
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
    Agent agent() {
      return new PiAgent();
    }
  }
}
