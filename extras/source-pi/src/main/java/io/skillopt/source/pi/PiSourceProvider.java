package io.skillopt.source.pi;

import com.google.auto.service.AutoService;
import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.SessionSourceProvider;
import io.skillopt.support.NamedProvider;
import io.skillopt.support.source.Folders;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Provides the source {@code pi}. */
@AutoService(SessionSourceProvider.class)
public final class PiSourceProvider extends NamedProvider implements SessionSourceProvider {
  static final Setting<Path> HOME =
      Setting.path("pi_home", "Pi's folder, which holds agent/sessions/; ~/.pi by default.");

  /** For {@link java.util.ServiceLoader} and for embedders. */
  public PiSourceProvider() {
    super("pi", "Pi's session logs.", List.of(HOME));
  }

  @Override
  public SessionSource create(Context context) {
    Optional<Path> chosen = context.find(HOME).map(home -> home.resolve("agent"));
    Path agent = chosen.orElse(Folders.named(context, "PI_CODING_AGENT_DIR", ".pi/agent"));
    Path sessions =
        Folders.named(context, "PI_CODING_AGENT_SESSION_DIR")
            .filter(folder -> chosen.isEmpty())
            .orElse(agent.resolve("sessions"));
    return new PiSource(agent, sessions, context.home());
  }
}
