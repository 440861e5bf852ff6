package io.skillopt.internal.commands;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Operation;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.PluginOperations;
import io.skillopt.internal.settings.Keys;
import io.skillopt.support.store.StoreFileSystem;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Lists every operation: core's, then the plugins'. */
public final class Catalog {
  private static final Map<String, String> GROUPS =
      Map.of("skillopt", "night", "memory", "memory", "skill", "skills");

  private Catalog() {}

  /**
   * Returns those that a model may be offered, in the groups that the operator has chosen. Other
   * plugins' always are.
   */
  public static List<Operation> tools(Host host) {
    List<String> chosen =
        host.context().get(Keys.TOOLS).stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
    if (!GROUPS.values().containsAll(chosen)) {
      throw SkilloptException.refused(
          "invalid_config", "tools takes any of night, memory and skills");
    }
    return all(host).stream()
        .filter(operation -> !operation.isOperatorOnly())
        .filter(
            operation ->
                Optional.ofNullable(GROUPS.get(operation.name().split("_", 2)[0]))
                    .map(chosen::contains)
                    .orElse(true))
        .toList();
  }

  /** Returns the operations, bound to a host. */
  public static List<Operation> all(Host host) {
    List<Operation> all = new ArrayList<>();
    all.addAll(NightOperations.all(host));
    all.addAll(AdoptOperations.all(host));
    all.addAll(AuditCommands.all(host));
    all.addAll(SessionsCommand.all(host));
    all.addAll(HarvestCommand.all(host));
    // A job in cron could not reach a store that only the embedder can open.
    if (!(host.context().get(Keys.STATE_DIR).getFileSystem() instanceof StoreFileSystem)) {
      all.addAll(ScheduleCommands.all(host));
    }
    all.addAll(DoctorCommand.all(host));
    all.addAll(PluginOperations.of(host));
    Set<String> names = new HashSet<>();
    for (Operation operation : all) {
      if (!names.add(operation.name())) {
        throw SkilloptException.refused(
            "duplicate_plugin",
            "the operation "
                + operation.name()
                + " is offered twice; remove the plugin that adds it");
      }
    }
    return List.copyOf(all);
  }
}
