package io.skillopt.source.dsh;

import io.skillopt.api.source.CallHook;
import io.skillopt.api.source.JsonValue;
import io.skillopt.api.source.Step;
import io.skillopt.support.AtomicFiles;
import io.skillopt.support.Hashes;
import io.skillopt.support.Json;
import io.skillopt.support.RealPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;

/**
 * Tells skillopt's DSH plugin which script decides in a project, by a file in DSH's home, where no
 * cloned repository can write.
 */
record DshHook(Path home) implements CallHook {
  @Override
  public Step step(Instant time, String tool, JsonValue input) {
    return DshSteps.call(time, tool, input);
  }

  @Override
  public void install(Path project, Path script) throws IOException {
    AtomicFiles.write(
        file(script),
        Json.compact(Json.object("project", RealPaths.of(project), "script", script)));
  }

  @Override
  public void remove(Path project, Path script) throws IOException {
    Files.deleteIfExists(file(script));
  }

  @Override
  public boolean isActive(Path project, Path script) {
    return Files.exists(file(script));
  }

  private Path file(Path script) {
    return home.resolve("skillopt-guards")
        .resolve(Hashes.sha256(script.toString()).substring(0, 16) + ".json");
  }
}
