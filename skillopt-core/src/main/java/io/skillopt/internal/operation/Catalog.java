package io.skillopt.internal.operation;

import io.skillopt.api.Provider;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Operation;
import io.skillopt.internal.adopt.AdoptOperations;
import io.skillopt.internal.doctor.DoctorOperations;
import io.skillopt.internal.harvest.HarvestOperations;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.night.NightOperations;
import io.skillopt.internal.schedule.ScheduleOperations;
import io.skillopt.internal.tasks.TaskOperations;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Lists every operation: core's, then the plugins'. */
public final class Catalog {
  private Catalog() {}

  /** Returns the operations, bound to a host. A provider that fails is named and left out. */
  public static List<Operation> all(Host host) {
    List<Operation> all = new ArrayList<>();
    all.addAll(NightOperations.all(host));
    all.addAll(AdoptOperations.all(host));
    all.addAll(HarvestOperations.all(host));
    all.addAll(TaskOperations.all(host));
    all.addAll(ScheduleOperations.all(host));
    all.addAll(DoctorOperations.all(host));
    for (Provider<List<Operation>> provider : host.plugins().operations().providers()) {
      try {
        all.addAll(provider.create(host.context()));
      } catch (RuntimeException | LinkageError e) {
        host.warn("the operations of the plugin " + provider.name() + " failed to load: " + e);
      }
    }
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
