package io.skillopt.source.pi;

import com.google.auto.service.AutoService;
import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.SessionSourceProvider;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Provides the source {@code pi}. */
@AutoService(SessionSourceProvider.class)
public final class PiSourceProvider implements SessionSourceProvider {
  static final Setting<Path> HOME =
      Setting.path("pi_home", "Pi's folder, which holds agent/sessions/; ~/.pi by default.");

  @Override
  public String name() {
    return "pi";
  }

  @Override
  public String description() {
    return "Pi's session logs.";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(HOME);
  }

  @Override
  public SessionSource create(Context context) {
    Optional<Path> chosen = context.find(HOME).map(home -> home.resolve("agent"));
    Path agent =
        chosen
            .or(() -> variable(context, "PI_CODING_AGENT_DIR"))
            .orElse(context.home().resolve(".pi/agent"));
    Path sessions =
        variable(context, "PI_CODING_AGENT_SESSION_DIR")
            .filter(folder -> chosen.isEmpty())
            .orElse(agent.resolve("sessions"));
    return new PiSource(agent, sessions, context.home());
  }

  private static Optional<Path> variable(Context context, String name) {
    return context.variable(name).map(value -> context.resolve(Path.of(value)));
  }
}
