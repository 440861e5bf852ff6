package io.skillopt.source.claude;

import com.google.auto.service.AutoService;
import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.SessionSourceProvider;
import java.nio.file.Path;
import java.util.List;

/** Provides the source {@code claude}. */
@AutoService(SessionSourceProvider.class)
public final class ClaudeSourceProvider implements SessionSourceProvider {
  static final Setting<Path> HOME =
      Setting.path("claude_home", "Claude Code's folder, which holds projects/.")
          .withDefault(Path.of("~/.claude"))
          .fromEnvironment("CLAUDE_CONFIG_DIR");

  @Override
  public String name() {
    return "claude";
  }

  @Override
  public String description() {
    return "Claude Code's transcripts.";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(HOME);
  }

  @Override
  public SessionSource create(Context context) {
    return new ClaudeSource(context.get(HOME), context.home());
  }
}
