package io.skillopt.backend.handoff;

import com.google.auto.service.AutoService;
import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendProvider;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The {@code handoff} backend: a person or an agent answers the prompts between runs. */
@AutoService(BackendProvider.class)
public final class HandoffProvider implements BackendProvider {
  private static final Setting<Path> FOLDER =
      Setting.path("handoff_dir", "Where the handoff backend writes its prompts.")
          .withDefault(Path.of(Folder.USUAL_NAME))
          .fromEnvironment("SKILLOPT_SLEEP_HANDOFF_DIR");

  /** For {@link java.util.ServiceLoader} and for embedders. */
  public HandoffProvider() {}

  @Override
  public String name() {
    return "handoff";
  }

  @Override
  public String description() {
    return "No network: writes the prompts to files, exits 3, and goes on once they are answered.";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(FOLDER);
  }

  @Override
  public Backend create(Context context) {
    return new HandoffBackend(new Folder(context.get(FOLDER)));
  }

  @Override
  public void forget(Context context) throws IOException {
    new Folder(context.get(FOLDER)).eraseEveryNight();
  }
}
