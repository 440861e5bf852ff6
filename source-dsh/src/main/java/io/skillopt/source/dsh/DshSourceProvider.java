package io.skillopt.source.dsh;

import com.google.auto.service.AutoService;
import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.SessionSourceProvider;
import io.skillopt.support.NamedProvider;
import io.skillopt.support.source.Folders;
import java.nio.file.Path;
import java.util.List;

/** Provides the source {@code dsh}. */
@AutoService(SessionSourceProvider.class)
public final class DshSourceProvider extends NamedProvider implements SessionSourceProvider {
  static final Setting<Path> SESSION_ROOT =
      Setting.path(
          "dsh_session_root",
          "DSH's session logs; $DSH_HOME/sessions or ~/.dsh/sessions by default.");
  static final Setting<List<String>> IGNORED_EVENTS =
      Setting.list("dsh_ignore_events", "Further DSH event types that are safe to pass over.");

  /** For {@link java.util.ServiceLoader} and for embedders. */
  public DshSourceProvider() {
    super(
        "dsh",
        "DeepSeek Harness session logs (experimental).",
        List.of(SESSION_ROOT, IGNORED_EVENTS));
  }

  @Override
  public SessionSource create(Context context) {
    Path home = Folders.named(context, "DSH_HOME", ".dsh");
    Path agentsHome = Folders.named(context, "DSH_AGENTS_HOME", ".agents");
    Path root = context.find(SESSION_ROOT).orElse(home.resolve("sessions"));
    return new DshSource(
        home, agentsHome, root, EventTypes.passedOver(context.get(IGNORED_EVENTS)));
  }
}
