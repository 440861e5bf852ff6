package io.skillopt.internal.commands;

import io.skillopt.api.Context;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Arguments;
import io.skillopt.api.operation.Bounds;
import io.skillopt.api.operation.Operation;
import io.skillopt.api.operation.Parameter;
import io.skillopt.api.operation.Result;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Nights;
import io.skillopt.internal.documents.Links;
import io.skillopt.internal.harvest.Intake;
import io.skillopt.internal.peer.TasksExport;
import io.skillopt.internal.peer.TasksFile;
import io.skillopt.support.AtomicFiles;
import io.skillopt.support.Json;
import io.skillopt.support.RealPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@code harvest} command and tool. */
public final class HarvestCommand {
  private static final Parameter OUTPUT =
      Parameter.text("output", "A .json file to export them to.");

  private HarvestCommand() {}

  public static List<Operation> all(Host host) {
    return List.of(
        HostOperations.bind(
            host,
            Operation.builder(
                    "skillopt_harvest",
                    Operation.STAGES,
                    "Lists past requests and corrections. Calls no model.")
                .example("skillopt harvest --source dsh")
                .example("skillopt harvest --output tasks.json"),
            List.of(HostOperations.SOURCE, OUTPUT, HostOperations.MAX_TASKS),
            HarvestCommand::harvest));
  }

  private static Result harvest(Host host, Arguments arguments)
      throws IOException, InterruptedException {
    Optional<Path> output = output(host, arguments);
    Intake intake = host.wiring().harvester().all();
    intake.skipped().stream()
        .findFirst()
        .ifPresent(
            first ->
                host.warn(
                    first
                        + (intake.skipped().size() > 1
                            ? "; `skillopt sessions` lists the other warnings"
                            : "")));
    if (intake.isCapped()) {
      host.warn(
          "only the newest "
              + intake.sessions().size()
              + " sessions were read; --max-sessions reads more");
    }
    TasksExport export = new Nights(host).export(intake.sessions());
    Map<String, @Nullable Object> data = new LinkedHashMap<>(export.json());
    String text = export.text();
    if (output.isPresent()) {
      try {
        AtomicFiles.write(Links.realPath(output.get()), Json.pretty(export.json()));
      } catch (IOException e) {
        throw SkilloptException.failed(
            "write_failed",
            "cannot write " + output.get() + " (" + e + "); choose another output",
            e);
      }
      data.put("output", output.get().toString());
      text +=
          "\n\nWrote "
              + output.get()
              + ". Read it, set \"reviewed\" to true, and pass it to `skillopt run --tasks-file`.";
    }
    return Result.of(data, text);
  }

  private static Optional<Path> output(Host host, Arguments arguments) throws IOException {
    Context context = host.context();
    String written = arguments.text("output");
    if (written.isBlank()) {
      return Optional.empty();
    }
    Path file;
    try {
      Path base = arguments.isFromOperator() ? host.workingDirectory() : context.project();
      file = RealPaths.absolute(base.getFileSystem().getPath(written), context.home(), base);
    } catch (InvalidPathException e) {
      throw refused("output is not a path");
    }
    if (!arguments.isFromOperator()) {
      confine(file, Bounds.of(context).require(file));
    }
    Path real = Links.realPath(file);
    if (Files.exists(real) && !Files.isRegularFile(real)) {
      throw refused(
          "output must name a file, and " + file + " is not one; --json prints the tasks");
    }
    return Optional.of(file);
  }

  /** A model may add an export to the project. It may not make any file that something obeys. */
  private static void confine(Path file, Path inside) throws IOException {
    String name = String.valueOf(inside.getFileName()).toLowerCase(Locale.ROOT);
    boolean hidden = false;
    for (Path part : inside) {
      hidden |= part.toString().startsWith(".");
    }
    boolean besideOurs =
        inside.getNameCount() == 2
            && inside.startsWith(".skillopt-sleep")
            && !name.startsWith("config.")
            && !name.startsWith(".");
    if (!name.endsWith(".json") || (hidden && !besideOurs)) {
      throw refused("output must be a .json file that is not hidden, such as tasks.json");
    }
    if (Files.exists(file) && !TasksFile.isUnreviewedExport(file)) {
      throw refused(inside + " exists and is not an unreviewed export; choose another name");
    }
  }

  private static SkilloptException refused(String message) {
    return SkilloptException.refused("invalid_argument", message);
  }
}
