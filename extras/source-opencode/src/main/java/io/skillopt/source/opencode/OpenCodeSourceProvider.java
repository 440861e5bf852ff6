package io.skillopt.source.opencode;

import com.google.auto.service.AutoService;
import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.SessionSourceProvider;
import io.skillopt.support.NamedProvider;
import io.skillopt.support.source.FileSearch;
import io.skillopt.support.source.Folders;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Provides the source {@code opencode}. */
@AutoService(SessionSourceProvider.class)
public final class OpenCodeSourceProvider extends NamedProvider implements SessionSourceProvider {
  static final Setting<Path> DATABASE =
      Setting.path(
          "opencode_db", "OpenCode's database; by default all those where OpenCode keeps them.");

  /** For {@link java.util.ServiceLoader} and for embedders. */
  public OpenCodeSourceProvider() {
    super("opencode", "OpenCode's database.", List.of(DATABASE));
  }

  @Override
  public SessionSource create(Context context) {
    Path data = dataFolder(context);
    List<Path> databases =
        context
            .find(DATABASE)
            .or(() -> context.variable("OPENCODE_DB").map(data::resolve))
            .map(List::of)
            .or(() -> Optional.of(databasesIn(data)).filter(found -> !found.isEmpty()))
            .orElse(List.of(data.resolve("opencode.db")));
    Path config = Folders.named(context, "XDG_CONFIG_HOME", ".config").resolve("opencode");
    return new OpenCodeSource(databases, new OpenCodeLayout(data, config, context.home()));
  }

  /** A build that is no release names its database after its channel. */
  private static List<Path> databasesIn(Path data) {
    return FileSearch.anywhere(data, "opencode{,-*}.db");
  }

  private static Path dataFolder(Context context) {
    return folder(context, "XDG_DATA_HOME")
        .or(
            () ->
                Stream.of("LOCALAPPDATA", "APPDATA")
                    .flatMap(name -> folder(context, name).stream())
                    .filter(data -> !databasesIn(data).isEmpty())
                    .findFirst())
        .orElse(context.home().resolve(".local/share/opencode"));
  }

  private static Optional<Path> folder(Context context, String variable) {
    return Folders.named(context, variable).map(base -> base.resolve("opencode"));
  }
}
