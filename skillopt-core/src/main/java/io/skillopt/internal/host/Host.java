package io.skillopt.internal.host;

import io.skillopt.api.Context;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.gate.Gate;
import io.skillopt.api.source.SessionSource;
import io.skillopt.internal.config.Settings;
import io.skillopt.internal.judge.Scorer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;

/**
 * One project's settings and chosen plugins. Plugins are created on first use. Closing closes those
 * that the host created, never an instance that an embedder passed in.
 */
public interface Host extends AutoCloseable {
  /** A plugin with the name it was chosen by. */
  record Named<T>(String name, T plugin) {}

  /** A backend with its provider's name and the model to ask for, which may be empty text. */
  record Chosen(String name, String model, Backend backend) {}

  Context context();

  /** Returns where a relative file name that a person typed starts. */
  Path workingDirectory();

  /** Returns all that is installed, chosen or not. */
  Plugins plugins();

  /** Returns the layered settings, which know where each value came from. */
  Settings settings();

  /** Returns this project's own folder under the state folder. It may not exist yet. */
  Path stateDir();

  /** Returns the chosen sources in order. With {@code auto} they are Codex and then Claude. */
  List<Named<SessionSource>> sources();

  /** Returns whether only the first source that has sessions counts, as with {@code auto}. */
  boolean firstSourceOnly();

  /** Returns the backend that attempts tasks. */
  Chosen target();

  /** Returns the backend that mines, judges and reflects; the same instance if the names agree. */
  Chosen optimizer();

  Gate gate();

  /** Returns the judge that an embedder gave, which stands in for the built-in ones. */
  Optional<Scorer> ownJudge();

  Executor executor();

  /** Tells the user what is happening. */
  void progress(String message);

  /** Tells the user of something wrong that does not stop the work. */
  void warn(String message);

  /** Returns the settings given as flags or to the builder, which a schedule must keep. */
  Map<String, Object> explicitSettings();

  /** Returns a new host with these settings on top. The caller closes it. */
  Host with(Map<String, ?> settings);

  @Override
  void close();
}
