package io.skillopt.cli;

import io.skillopt.api.Context;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Bounds;
import io.skillopt.api.operation.Operation;
import io.skillopt.api.operation.Result;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Hosts;
import io.skillopt.internal.commands.Catalog;
import io.skillopt.internal.settings.Keys;
import io.skillopt.support.Json;
import io.skillopt.support.Nearest;
import io.skillopt.support.RealPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The operations that a model may call, as the MCP server and the DSH plugin offer them. */
final class Tools {
  private static final String PROJECT = "project";

  private Tools() {}

  static List<Operation> of(Host host) {
    return Catalog.tools(host);
  }

  /** Returns an operation's schema with the {@code project} argument that every tool takes. */
  static Map<String, Object> schema(Operation operation) {
    Map<String, Object> schema = new LinkedHashMap<>(operation.inputSchema());
    Map<Object, Object> properties =
        new LinkedHashMap<>((Map<?, ?>) Objects.requireNonNull(schema.get("properties")));
    properties.put(
        PROJECT,
        operation.name().startsWith("skillopt_")
            ? Json.object("type", "string", "description", "Omit for this one.")
            : Map.of("type", "string"));
    schema.put("properties", properties);
    // These cost an agent tokens on every turn, and a call is checked anyway.
    schema.remove("additionalProperties");
    schema.remove("required", List.of());
    return schema;
  }

  /** Runs a model's call on a host of its own, so that it sees the config as it is now. */
  static Result call(Hosts.Builder operatorSettings, String name, Map<String, ?> arguments)
      throws IOException, InterruptedException {
    Map<String, ?> rest = new LinkedHashMap<>(arguments);
    Object project = rest.remove(PROJECT);
    try (Host current = operatorSettings.build();
        Host host = current.with(settingsFor(project, current.context()))) {
      List<Operation> tools = of(host);
      Operation tool =
          tools.stream()
              .filter(each -> each.name().equals(name))
              .findFirst()
              .orElseThrow(() -> unknown(name, tools));
      return tool.call(rest);
    }
  }

  /** A model may choose among the folders that the operator gave, and those below them. */
  private static Map<String, Path> settingsFor(@Nullable Object project, Context context) {
    if (project == null || project.equals("")) {
      return Map.of();
    }
    Path folder = context.resolve(Keys.PROJECT.parse(project));
    for (Path part : Bounds.of(context).require(folder)) {
      // With .vscode as the project, an export would no longer count as a hidden file.
      if (part.toString().startsWith(".")) {
        throw SkilloptException.refused(
            "invalid_argument", "project must not be in a hidden folder; leave it out");
      }
    }
    if (!Files.isDirectory(folder)) {
      throw SkilloptException.refused(
          "invalid_argument", "project must be a folder that exists, not " + folder);
    }
    boolean same = RealPaths.orSame(folder).equals(RealPaths.orSame(context.project()));
    return same ? Map.of() : Map.of(PROJECT, folder);
  }

  private static SkilloptException unknown(String name, List<Operation> tools) {
    return SkilloptException.refused(
        "unknown_tool",
        "unknown tool \""
            + name
            + "\""
            + Nearest.hint(name, tools.stream().map(Operation::name).toList()));
  }
}
