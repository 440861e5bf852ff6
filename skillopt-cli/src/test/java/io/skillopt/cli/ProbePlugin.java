package io.skillopt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.operation.Arguments;
import io.skillopt.api.operation.Operation;
import io.skillopt.api.operation.OperationProvider;
import io.skillopt.api.operation.Parameter;
import io.skillopt.api.operation.Result;
import io.skillopt.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;

/** Operations that show what a door handed them. Tests install it as a jar in a plugin folder. */
public final class ProbePlugin implements OperationProvider {
  private static final Setting<String> COLOUR =
      Setting.choice("probe_colour", "A colour.", "red", "green").withDefault("red");
  private static final Setting<String> KEY = Setting.text("probe_key", "A key.").secret();

  /** Writes a jar that registers these providers, and returns its folder. */
  static Path install(Path folder, String... providers) throws IOException {
    Files.createDirectories(folder);
    try (var jar = new JarOutputStream(Files.newOutputStream(folder.resolve("probe.jar")))) {
      jar.putNextEntry(new JarEntry("META-INF/services/" + OperationProvider.class.getName()));
      jar.write(String.join("\n", providers).getBytes(UTF_8));
    }
    return folder;
  }

  @Override
  public String name() {
    return "probe";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(COLOUR, KEY);
  }

  @Override
  public List<Operation> create(Context context) {
    return List.of(
        Operation.builder(
                "probe_echo", Operation.READS, "Echoes its arguments. It changes nothing.")
            .parameter(Parameter.text("first", "A word.").positional())
            .parameter(Parameter.list("rest", "More words.").positional())
            .parameter(Parameter.text("seed", "Shadows a setting."))
            .parameter(Parameter.flag("force", "The operator's.").operatorOnly())
            .example("skillopt probe echo one two")
            .build(arguments -> echo(context, arguments)),
        Operation.builder("probe_fail", Operation.CHANGES, "Fails.")
            .parameter(Parameter.text("message", "What to say.").required())
            .build(
                arguments -> {
                  throw new IllegalStateException(arguments.text("message"));
                }),
        Operation.builder("probe_wait", Operation.STAGES, "Waits for a file named go.")
            .build(arguments -> await(context.project())));
  }

  private static Result echo(Context context, Arguments arguments) {
    Map<String, ?> data =
        Json.object(
            "first",
            arguments.text("first"),
            "rest",
            arguments.list("rest"),
            "seed",
            arguments.text("seed"),
            "force",
            arguments.flag("force"),
            "colour",
            context.get(COLOUR),
            "project",
            context.project());
    return Result.of(data, Json.compact(data));
  }

  private static Result await(Path project) throws IOException {
    Files.createDirectory(project.resolve("started"));
    try {
      while (!Files.exists(project.resolve("go"))) {
        Thread.sleep(5);
      }
      Files.createDirectory(project.resolve("finished"));
    } catch (InterruptedException e) {
      Files.createDirectory(project.resolve("interrupted"));
    }
    return Result.of(Map.of(), "done");
  }
}
