package io.skillopt.source.copilotcli;

import com.google.auto.service.AutoService;
import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.SessionSourceProvider;
import io.skillopt.support.NamedProvider;
import io.skillopt.support.source.Folders;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Provides the source {@code copilot_cli}. */
@AutoService(SessionSourceProvider.class)
public final class CopilotCliSourceProvider extends NamedProvider implements SessionSourceProvider {
  static final Setting<Path> STORE =
      Setting.path(
          "copilot_cli_session_store",
          "Copilot CLI's database; ~/.copilot/session-store.db by default.");

  /** For {@link java.util.ServiceLoader} and for embedders. */
  public CopilotCliSourceProvider() {
    super("copilot_cli", "Copilot CLI's session store.", List.of(STORE));
  }

  @Override
  public SessionSource create(Context context) {
    Path home = Folders.named(context, "COPILOT_HOME", ".copilot");
    List<Path> further =
        context.variable("COPILOT_CUSTOM_INSTRUCTIONS_DIRS").stream()
            .flatMap(list -> Stream.of(list.split(",", -1)))
            .filter(folder -> !folder.isBlank())
            .map(folder -> context.resolve(Path.of(folder.strip())))
            .toList();
    return new CopilotCliSource(
        context.find(STORE).orElse(home.resolve("session-store.db")),
        new CopilotCliLayout(home, context.home(), further));
  }
}
