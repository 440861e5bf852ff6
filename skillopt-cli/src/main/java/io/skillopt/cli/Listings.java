package io.skillopt.cli;

import io.skillopt.api.Provider;
import io.skillopt.api.Setting;
import io.skillopt.api.operation.Result;
import io.skillopt.api.redact.Redactor;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Plugins;
import io.skillopt.internal.app.Registry;
import io.skillopt.internal.settings.Keys;
import io.skillopt.internal.settings.Schema;
import io.skillopt.support.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is installed and set, for people and as JSON. */
final class Listings {
  private Listings() {}

  static Result plugins(Host host) {
    Plugins plugins = host.plugins();
    Map<String, Registry<?>> kinds = new LinkedHashMap<>();
    kinds.put("sources", plugins.sources());
    kinds.put("backends", plugins.backends());
    kinds.put("gates", plugins.gates());
    kinds.put("memory_stores", plugins.memoryStores());
    kinds.put("operations", plugins.operations());
    Map<String, Object> data = new LinkedHashMap<>();
    StringBuilder text = new StringBuilder();
    kinds.forEach(
        (kind, registry) -> {
          data.put(kind, registry.providers().stream().map(Listings::describe).toList());
          text.append(kind.replace('_', ' ')).append(":\n");
          registry
              .providers()
              .forEach(each -> text.append(HelpText.row(each.name(), each.description())));
        });
    List<String> problems =
        plugins.problems().stream()
            .map(problem -> host.context().redactor().redact(problem).text())
            .toList();
    data.put("problems", problems);
    return Result.of(data, text.toString());
  }

  private static Map<String, ?> describe(Provider<?> provider) {
    return Json.object(
        "name", provider.name(),
        "aliases", provider.aliases(),
        "description", provider.description(),
        "class", provider.getClass().getName(),
        "settings", provider.settings().stream().map(Setting::key).toList());
  }

  static Result settings(Host host) {
    Schema schema = host.plugins().schema();
    List<Object> data = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    for (Setting<?> setting : schema.settings()) {
      Object value = shown(host, setting);
      String origin = host.settings().origin(setting);
      data.add(
          Json.object(
              "key", setting.key(),
              "names", schema.names(setting),
              "type", setting.type(),
              "value", value,
              "origin", origin,
              "environment", setting.environmentVariables(),
              "allowed_in_project", schema.isAllowedInProject(setting),
              "description", setting.description()));
      text.append(setting.key()).append(value == null ? "" : " = " + Json.compact(value));
      text.append(origin.equals("default") ? "" : "  (" + origin + ")");
      text.append("\n    ").append(setting.description()).append('\n');
    }
    return Result.of(Map.of("settings", data), text.toString());
  }

  private static @Nullable Object shown(Host host, Setting<?> setting) {
    Object value = host.context().find(setting).orElse(null);
    if (value == null
        || value instanceof Number
        || value instanceof Boolean
        || value.equals(List.of())) {
      return value;
    }
    if (host.plugins().schema().isSecret(setting) || setting.equals(Keys.REDACT_PATTERNS)) {
      return "(hidden)";
    }
    Redactor redactor = host.context().redactor();
    return value instanceof List<?> items
        ? items.stream().map(item -> redactor.redact(item.toString()).text()).toList()
        : redactor.redact(value.toString()).text();
  }

  static Result tools(Host host) {
    List<?> tools =
        Tools.of(host).stream()
            .map(
                tool ->
                    Json.object(
                        "name",
                        tool.name(),
                        "description",
                        tool.description(),
                        "effect",
                        tool.effect(),
                        "inputSchema",
                        Tools.schema(tool)))
            .toList();
    Map<String, ?> data = Map.of("tools", tools);
    return Result.of(data, Json.pretty(data));
  }
}
