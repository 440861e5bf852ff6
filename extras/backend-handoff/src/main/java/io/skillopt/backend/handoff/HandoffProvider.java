package io.skillopt.backend.handoff;

import com.google.auto.service.AutoService;
import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendProvider;
import io.skillopt.support.NamedProvider;
import java.nio.file.Path;
import java.util.List;

/** The {@code handoff} backend: a person or an agent answers the prompts between runs. */
@AutoService(BackendProvider.class)
public final class HandoffProvider extends NamedProvider implements BackendProvider {
  private static final Setting<Path> FOLDER =
      Setting.path("handoff_dir", "Where the handoff backend writes its prompts.")
          .withDefault(Path.of(".skillopt-sleep-handoff"))
          .fromEnvironment("SKILLOPT_SLEEP_HANDOFF_DIR");

  /** For {@link java.util.ServiceLoader} and for embedders. */
  public HandoffProvider() {
    super(
        "handoff",
        "No network: writes the prompts to files, exits 3, and goes on once they are answered.",
        List.of(FOLDER));
  }

  @Override
  public Backend create(Context context) {
    return new HandoffBackend(new Folder(context.get(FOLDER)));
  }
}
