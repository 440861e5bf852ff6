package io.skillopt.internal.commands;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Operation;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.PluginOperations;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Lists every operation: core's, then the plugins'. */
public final class Catalog {
  private Catalog() {}

  /** Returns the operations, bound to a host. */
  public static List<Operation> all(Host host) {
    List<Operation> all = new ArrayList<>();
    all.addAll(NightOperations.all(host));
    all.addAll(AdoptOperations.all(host));
    all.addAll(AuditCommands.all(host));
    all.addAll(SessionsCommand.all(host));
    all.addAll(HarvestCommand.all(host));
    all.addAll(ScheduleCommands.all(host));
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
