package io.skillopt.source.copilot;

import com.google.auto.service.AutoService;
import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.SessionSourceProvider;
import io.skillopt.support.NamedProvider;
import io.skillopt.support.source.Folders;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Provides the source {@code copilot}. */
@AutoService(SessionSourceProvider.class)
public final class CopilotSourceProvider extends NamedProvider implements SessionSourceProvider {
  static final Setting<Path> STORAGE =
      Setting.path(
          "vscode_workspace_storage",
          "VS Code's User/workspaceStorage folder; by default the usual places are tried.");

  /** For {@link java.util.ServiceLoader} and for embedders. */
  public CopilotSourceProvider() {
    super("copilot", "Copilot Chat's sessions in VS Code.", List.of(STORAGE));
  }

  @Override
  public SessionSource create(Context context) {
    return new CopilotSource(
        context.find(STORAGE).map(List::of).orElseGet(() -> usualPlaces(context)), context.home());
  }

  private static List<Path> usualPlaces(Context context) {
    List<Path> bases = new ArrayList<>();
    bases.add(Folders.named(context, "XDG_CONFIG_HOME", ".config"));
    bases.add(context.home().resolve("Library/Application Support"));
    Folders.named(context, "APPDATA").ifPresent(bases::add);
    return Stream.concat(
            bases.stream()
                .flatMap(base -> Stream.of(base.resolve("Code"), base.resolve("Code - Insiders"))),
            Folders.named(context, "VSCODE_PORTABLE")
                .map(folder -> folder.resolve("user-data"))
                .stream())
        .map(data -> data.resolve("User/workspaceStorage"))
        .distinct()
        .toList();
  }
}
