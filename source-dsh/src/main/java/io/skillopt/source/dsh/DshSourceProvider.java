package io.skillopt.source.dsh;

import com.google.auto.service.AutoService;
import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.SessionSourceProvider;
import java.nio.file.Path;
import java.util.List;

/** Provides the source {@code dsh}. */
@AutoService(SessionSourceProvider.class)
public final class DshSourceProvider implements SessionSourceProvider {
  static final Setting<Path> SESSION_ROOT =
      Setting.path(
          "dsh_session_root",
          "DSH's session logs; $DSH_HOME/sessions or ~/.dsh/sessions by default.");
  static final Setting<List<String>> IGNORED_EVENTS =
      Setting.list("dsh_ignore_events", "Further DSH event types that are safe to pass over.");

  @Override
  public String name() {
    return "dsh";
  }

  @Override
  public String description() {
    return "DeepSeek Harness session logs (experimental).";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(SESSION_ROOT, IGNORED_EVENTS);
  }

  @Override
  public SessionSource create(Context context) {
    Path home = context.resolve(Path.of(context.variable("DSH_HOME").orElse("~/.dsh")));
    Path agentsHome =
        context.resolve(Path.of(context.variable("DSH_AGENTS_HOME").orElse("~/.agents")));
    Path root = context.find(SESSION_ROOT).orElse(home.resolve("sessions"));
    return new DshSource(
        home, agentsHome, root, EventTypes.passedOver(context.get(IGNORED_EVENTS)));
  }
}
