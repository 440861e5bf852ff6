package io.skillopt.source.codex;

import com.google.auto.service.AutoService;
import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.SessionSourceProvider;
import java.nio.file.Path;
import java.util.List;

/** Provides the source {@code codex}. */
@AutoService(SessionSourceProvider.class)
public final class CodexSourceProvider implements SessionSourceProvider {
  static final Setting<Path> HOME =
      Setting.path("codex_home", "Codex's folder, which holds sessions/.")
          .withDefault(Path.of("~/.codex"))
          .fromEnvironment("CODEX_HOME");

  @Override
  public String name() {
    return "codex";
  }

  @Override
  public String description() {
    return "Codex's rollouts, live and archived.";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(HOME);
  }

  @Override
  public SessionSource create(Context context) {
    return new CodexSource(context.get(HOME), context.home());
  }
}
