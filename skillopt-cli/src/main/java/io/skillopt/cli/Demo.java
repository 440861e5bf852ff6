package io.skillopt.cli;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Result;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Hosts;
import io.skillopt.internal.app.Nights;
import io.skillopt.internal.commands.Catalog;
import io.skillopt.internal.commands.NightCommand;
import io.skillopt.internal.night.Night;
import io.skillopt.internal.settings.Keys;
import io.skillopt.support.AtomicFiles;
import io.skillopt.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the ordinary commands on a scratch copy of the made-up history in {@code examples/demo}. */
final class Demo {
  /** The project's folder as the example's logs record it. */
  private static final String RECORDED_PROJECT = "\"/home/dev/shop-api\"";

  private Demo() {}

  static Result run(Consumer<String> progress) throws IOException, InterruptedException {
    Path example = Path.of(System.getProperty("skillopt.home", ""), "examples", "demo");
    if (!Files.isDirectory(example)) {
      throw SkilloptException.failed(
          "no_example", "the example is missing from " + example.toAbsolutePath());
    }
    Path scratch = Files.createTempDirectory("skillopt-demo-").toRealPath();
    Path project = scratch.resolve("shop-api");
    Path home = scratch.resolve("home");
    copy(example.resolve("project"), project, project);
    copy(example.resolve("dsh-home"), home.resolve(".dsh"), project);
    Files.createDirectory(
        project.resolve(".git")); // DSH takes the nearest one for the project's top.
    try (Host host =
        Hosts.builder()
            .home(home)
            .workingDirectory(project)
            .progress(progress)
            .setting(Keys.SOURCE.key(), "dsh")
            .setting(Keys.LOOKBACK_HOURS.key(), 0)
            .build()) {
      Result night =
          NightCommand.result(
              Night.Mode.DEMO,
              new Nights(host).run(Night.Mode.DEMO, Optional.empty()),
              Optional.empty());
      Result diff = call(host, "skillopt_diff");
      Map<String, @Nullable Object> data = new LinkedHashMap<>(night.data());
      data.putAll(
          Map.of("home", home.toString(), "project", project.toString(), "diff", diff.text()));
      return Result.of(
              data,
              """
          A night on a made-up DeepSeek Harness history, copied to %s

          == The corrections it found, and the gate's evidence ==

          %s
          == The proposed diff ==

          %s

          == Try it on your own history, in a project's folder ==

            skillopt init
          """
                  .formatted(scratch, night.text(), diff.text().stripTrailing()))
          .withExitCode(night.exitCode());
    }
  }

  private static Result call(Host host, String name) throws IOException, InterruptedException {
    return Catalog.all(host).stream()
        .filter(operation -> operation.name().equals(name))
        .findFirst()
        .orElseThrow()
        .callAsOperator(Map.of());
  }

  private static void copy(Path from, Path to, Path project) throws IOException {
    try (Stream<Path> walk = Files.walk(from)) {
      for (Path file : walk.filter(Files::isRegularFile).toList()) {
        AtomicFiles.write(
            to.resolve(from.relativize(file)),
            Files.readString(file).replace(RECORDED_PROJECT, Json.compact(project)));
      }
    }
  }
}
