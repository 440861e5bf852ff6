package io.skillopt.internal.app;

import io.skillopt.api.Setting;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.Access;
import io.skillopt.api.backend.BackendException;
import io.skillopt.internal.llm.ChosenBackend;
import io.skillopt.internal.schedule.Job;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Holds a scheduled night to the endpoint and the credential of the day. It asks each backend what
 * it reads, then sets the night up as the scheduler will, and compares the two.
 */
final class ScheduleCheck {
  private static final List<Function<Host, ChosenBackend>> ROLES =
      List.of(Host::target, Host::optimizer);

  private record Role(Function<Host, ChosenBackend> in, ChosenBackend byDay, Access access) {}

  private final Host day;
  private final Map<String, Role> roles = new LinkedHashMap<>();
  private final Map<Function<Host, ChosenBackend>, SkilloptException> unusable =
      new LinkedHashMap<>();
  private final Set<String> warnings = new LinkedHashSet<>();

  ScheduleCheck(Host day) throws InterruptedException {
    this.day = day;
    for (Function<Host, ChosenBackend> role : ROLES) {
      try {
        ChosenBackend chosen = role.apply(day);
        if (!roles.containsKey(chosen.name())) {
          roles.put(chosen.name(), new Role(role, chosen, access(chosen)));
        }
      } catch (SkilloptException e) {
        if (!e.code().equals("invalid_config")) {
          throw e;
        }
        unusable.put(role, e);
      }
    }
  }

  /** Returns the names of the backends that it checks. */
  Set<String> backends() {
    return roles.keySet();
  }

  /** Returns the variables that the backends need kept. */
  Set<String> variables() {
    return roles.values().stream()
        .flatMap(role -> role.access().variables().stream())
        .collect(Collectors.toSet());
  }

  /**
   * Returns what would keep a night from learning, by day as well.
   *
   * @throws SkilloptException if the night would differ from the day, or names a plugin that is not
   *     installed
   */
  List<String> verify(Job job) throws InterruptedException {
    Hosts.Builder builder =
        Hosts.builder()
            .plugins(day.plugins())
            .home(day.context().home())
            .workingDirectory(day.context().project())
            .environment(job.environment())
            .warnings(alreadyGiven -> {});
    job.settings().forEach(builder::setting);
    try (Host night = builder.build()) {
      night.sources();
      night.gate();
      unusable.forEach((role, cause) -> requireUnusable(role, night, cause));
      for (Role role : roles.values()) {
        requireNothingDropped(role, job);
        compare(role, role.in().apply(night));
      }
    }
    return List.copyOf(warnings);
  }

  /** A bad address that the schedule drops would send the night to the backend's usual one. */
  @SuppressWarnings("ReturnValueIgnored") // Only whether it throws matters.
  private void requireUnusable(
      Function<Host, ChosenBackend> role, Host night, SkilloptException byDay) {
    try {
      role.apply(night);
    } catch (SkilloptException e) {
      warnings.add(notReady(String.valueOf(e.getMessage())));
      return;
    }
    throw byDay;
  }

  private void requireNothingDropped(Role role, Job job) {
    Set<String> dropped = new LinkedHashSet<>(role.access().sessionSecrets());
    role.access().variables().stream()
        .filter(
            name ->
                day.context().variable(name).isPresent() && !job.environment().containsKey(name))
        .forEach(dropped::add);
    for (Setting<?> setting : day.plugins().backends().named(role.byDay().name()).settings()) {
      String origin = day.settings().origin(setting);
      if (origin.startsWith("$") && !job.environment().containsKey(origin.substring(1))) {
        dropped.add(origin.substring(1));
      } else if (day.explicitSettings().containsKey(setting.key())
          && !job.settings().containsKey(setting.key())) {
        dropped.add(setting.key());
      }
    }
    if (!dropped.isEmpty()) {
      throw refusal(
          role,
          "it takes a secret from "
              + String.join(", ", dropped)
              + ", which a scheduled night cannot read",
          " If the night should do without a variable, unset it for this command.");
    }
  }

  private void compare(Role role, ChosenBackend byNight) throws InterruptedException {
    if (!byNight.identity().equals(role.byDay().identity())) {
      throw refusal(role, "it would call another endpoint or model at night", "");
    }
    Optional<String> problem = problem(byNight);
    if (problem.isPresent() && problem(role.byDay()).isEmpty()) {
      throw refusal(role, "it works in this shell, but at night: " + problem.get(), "");
    }
    if (!access(byNight).fingerprint().equals(role.access().fingerprint()) && hasLastingKey(role)) {
      throw refusal(
          role,
          "its key command gives another key without this shell's variables; set them in the command",
          "");
    }
    problem.map(cause -> notReady(cause + "\n" + advice(role))).ifPresent(warnings::add);
    if (byNight.backend().isSimulated()) {
      warnings.add(
          "the "
              + byNight.name()
              + " backend only simulates a night; choose a real one with"
              + " --backend (such as openai, claude or codex) or in ~/.skillopt-sleep/config.json, and schedule again");
    }
  }

  /** A command that makes a new token each time says nothing by giving another one at night. */
  private boolean hasLastingKey(Role role) throws InterruptedException {
    try (Host again = day.with(Map.of())) {
      return access(role.in().apply(again)).fingerprint().equals(role.access().fingerprint());
    }
  }

  private static Access access(ChosenBackend chosen) throws InterruptedException {
    try {
      return chosen.backend().access();
    } catch (BackendException e) {
      throw SkilloptException.refused(
          "scheduler_failed",
          "cannot schedule the " + chosen.name() + " backend: " + e.getMessage());
    }
  }

  private static Optional<String> problem(ChosenBackend chosen) throws InterruptedException {
    try {
      chosen.backend().check();
      return Optional.empty();
    } catch (BackendException | SkilloptException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }

  private static SkilloptException refusal(Role role, String reason, String more) {
    return SkilloptException.refused(
        "invalid_config",
        "cannot schedule the "
            + role.byDay().name()
            + " backend: "
            + reason
            + ".\n"
            + advice(role)
            + more);
  }

  private static String advice(Role role) {
    return role.access().advice().isEmpty()
        ? "Put its settings in ~/.skillopt-sleep/config.json."
        : role.access().advice();
  }

  private static String notReady(String cause) {
    return "the backend will not work at night: " + cause;
  }
}
