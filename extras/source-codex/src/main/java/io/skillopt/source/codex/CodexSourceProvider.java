package io.skillopt.source.codex;

import com.google.auto.service.AutoService;
import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.SessionSourceProvider;
import io.skillopt.support.NamedProvider;
import java.nio.file.Path;
import java.util.List;

/** Provides the source {@code codex}. */
@AutoService(SessionSourceProvider.class)
public final class CodexSourceProvider extends NamedProvider implements SessionSourceProvider {
  static final Setting<Path> HOME =
      Setting.path("codex_home", "Codex's folder, which holds sessions/.")
          .withDefault(Path.of("~/.codex"))
          .fromEnvironment("CODEX_HOME");

  /** For {@link java.util.ServiceLoader} and for embedders. */
  public CodexSourceProvider() {
    super("codex", "Codex's rollouts, live and archived.", List.of(HOME));
  }

  @Override
  public SessionSource create(Context context) {
    return new CodexSource(context.get(HOME), context.home());
  }
}
