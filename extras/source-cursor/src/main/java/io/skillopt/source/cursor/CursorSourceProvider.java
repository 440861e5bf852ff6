package io.skillopt.source.cursor;

import com.google.auto.service.AutoService;
import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.SessionSourceProvider;
import io.skillopt.support.NamedProvider;
import java.nio.file.Path;
import java.util.List;

/** Provides the source {@code cursor}. */
@AutoService(SessionSourceProvider.class)
public final class CursorSourceProvider extends NamedProvider implements SessionSourceProvider {
  static final Setting<Path> HOME =
      Setting.path("cursor_home", "Cursor's folder, which holds projects/.")
          .withDefault(Path.of("~/.cursor"));

  /** For {@link java.util.ServiceLoader} and for embedders. */
  public CursorSourceProvider() {
    super("cursor", "Cursor's agent transcripts.", List.of(HOME));
  }

  @Override
  public SessionSource create(Context context) {
    return new CursorSource(context.get(HOME), context.project());
  }
}
