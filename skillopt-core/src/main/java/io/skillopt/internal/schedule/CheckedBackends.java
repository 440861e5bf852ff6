package io.skillopt.internal.schedule;

import io.skillopt.api.Context;
import io.skillopt.api.SkilloptException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Holds a scheduled night to the backends that were checked when it was scheduled. A config file
 * may name another one later, but the job has none of the variables that choose its endpoint.
 */
public final class CheckedBackends {
  private static final String VARIABLE = "SKILLOPT_CHECKED_BACKENDS";

  private CheckedBackends() {}

  /** Returns a job whose nights may use these backends only. */
  public static Job only(Collection<String> names, Job job) {
    Map<String, String> environment = new TreeMap<>(job.environment());
    // Windows cannot set a variable to empty text.
    environment.put(VARIABLE, names.isEmpty() ? "none" : String.join(",", names));
    return new Job(job.launcher(), job.settings(), job.arguments(), environment, job.warnings());
  }

  /** Refuses a backend that this run's job does not list. A run with no list may use any. */
  public static void require(Context context, String name) {
    Optional<String> checked = context.variable(VARIABLE);
    if (checked.isPresent() && !List.of(checked.get().split(",", -1)).contains(name)) {
      throw SkilloptException.refused(
          "invalid_config",
          "the "
              + name
              + " backend was not checked when this night was scheduled, so it could call another endpoint than your shell does; run `skillopt schedule` again");
    }
  }
}
