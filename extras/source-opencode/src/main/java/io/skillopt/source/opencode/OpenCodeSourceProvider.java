package io.skillopt.source.opencode;

import com.google.auto.service.AutoService;
import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.SessionSourceProvider;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Provides the source {@code opencode}. */
@AutoService(SessionSourceProvider.class)
public final class OpenCodeSourceProvider implements SessionSourceProvider {
  static final Setting<Path> DATABASE =
      Setting.path(
          "opencode_db",
          "OpenCode's database; by default it is looked for where OpenCode keeps it.");

  private static final String FILE = "opencode.db";

  @Override
  public String name() {
    return "opencode";
  }

  @Override
  public String description() {
    return "OpenCode's database.";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(DATABASE);
  }

  @Override
  public SessionSource create(Context context) {
    Path database =
        context
            .find(DATABASE)
            .orElseGet(
                () -> dataFolder(context).resolve(context.variable("OPENCODE_DB").orElse(FILE)));
    return new OpenCodeSource(
        database,
        folder(context, "XDG_CONFIG_HOME").orElse(context.home().resolve(".config/opencode")),
        context.home());
  }

  private static Path dataFolder(Context context) {
    return folder(context, "XDG_DATA_HOME")
        .or(
            () ->
                Stream.of("LOCALAPPDATA", "APPDATA")
                    .flatMap(name -> folder(context, name).stream())
                    .filter(data -> Files.exists(data.resolve(FILE)))
                    .findFirst())
        .orElse(context.home().resolve(".local/share/opencode"));
  }

  private static Optional<Path> folder(Context context, String variable) {
    return context.variable(variable).map(value -> context.resolve(Path.of(value, "opencode")));
  }
}
