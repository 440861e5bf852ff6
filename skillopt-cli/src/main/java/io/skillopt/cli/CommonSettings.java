package io.skillopt.cli;

import io.skillopt.api.operation.Operation;
import io.skillopt.internal.settings.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Chooses the few settings that a command's help shows. All the others work there too. */
final class CommonSettings {
  private CommonSettings() {}

  static List<String> of(Operation operation) {
    List<String> keys = new ArrayList<>();
    operation.parameters().forEach(parameter -> parameter.settingKey().ifPresent(keys::add));
    if (keys.contains(Keys.BACKEND.key())) {
      keys.addAll(keys.indexOf(Keys.BACKEND.key()) + 1, List.of(Keys.MODEL.key(), "base_url"));
    }
    if (keys.contains(Keys.SOURCE.key())) {
      keys.addAll(List.of(Keys.PROJECTS.key(), Keys.LOOKBACK_HOURS.key(), Keys.MAX_SESSIONS.key()));
    }
    if (Set.of("skillopt_run", "skillopt_dry_run", "skillopt_schedule")
        .contains(operation.name())) {
      keys.addAll(
          List.of(
              Keys.MAX_TOKENS.key(),
              Keys.EDIT_BUDGET.key(),
              Keys.TARGET_SKILL_PATH.key(),
              Keys.PROGRESS.key()));
    }
    if (Set.of("skillopt_run", "skillopt_schedule", "skillopt_mcp", "skillopt_call")
        .contains(operation.name())) {
      keys.add(Keys.AUTO_ADOPT.key());
    }
    if (operation.name().startsWith("memory_")) {
      keys.add("memory_dir");
    }
    if (operation.name().equals("skillopt_plugins")) {
      keys.add(Keys.PLUGIN_DIRS.key());
    }
    keys.add(Keys.PROJECT.key());
    return keys;
  }
}
