package io.skillopt.source.cursor;

import com.google.auto.service.AutoService;
import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.SessionSourceProvider;
import java.nio.file.Path;
import java.util.List;

/** Provides the source {@code cursor}. */
@AutoService(SessionSourceProvider.class)
public final class CursorSourceProvider implements SessionSourceProvider {
  static final Setting<Path> HOME =
      Setting.path("cursor_home", "Cursor's folder, which holds projects/.")
          .withDefault(Path.of("~/.cursor"));

  @Override
  public String name() {
    return "cursor";
  }

  @Override
  public String description() {
    return "Cursor's agent transcripts.";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(HOME);
  }

  @Override
  public SessionSource create(Context context) {
    return new CursorSource(context.get(HOME), context.project());
  }
}
