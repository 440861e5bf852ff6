package io.skillopt.internal.app;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.BackendException;
import io.skillopt.internal.llm.ChosenBackend;
import io.skillopt.internal.schedule.Job;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Sets the night up as the scheduler will, without the caller's secrets, to see what is missing.
 */
public final class ScheduleCheck {
  private ScheduleCheck() {}

  /**
   * Returns what would keep the night from learning anything.
   *
   * @throws SkilloptException if it names a plugin that is not installed
   */
  public static List<String> problems(Host host, Job job) throws InterruptedException {
    Hosts.Builder builder =
        Hosts.builder()
            .plugins(host.plugins())
            .home(host.context().home())
            .workingDirectory(host.context().project())
            .environment(job.environment())
            .warnings(alreadyGiven -> {});
    job.settings().forEach(builder::setting);
    Set<String> problems = new LinkedHashSet<>();
    try (Host night = builder.build()) {
      night.sources();
      night.gate();
      check(night::target).ifPresent(problems::add);
      check(night::optimizer).ifPresent(problems::add);
    }
    return List.copyOf(problems);
  }

  private static Optional<String> check(Supplier<ChosenBackend> role) throws InterruptedException {
    try {
      ChosenBackend chosen = role.get();
      chosen.backend().check();
      return chosen.backend().isSimulated()
          ? Optional.of(
              "the "
                  + chosen.name()
                  + " backend only simulates a night; choose a real one with"
                  + " --backend (such as openai, claude or codex) or in ~/.skillopt-sleep/config.json")
          : Optional.empty();
    } catch (BackendException e) {
      return Optional.of(notReady(e));
    } catch (SkilloptException e) {
      if (e.code().startsWith("unknown_")) {
        throw e;
      }
      return Optional.of(notReady(e));
    }
  }

  private static String notReady(Exception cause) {
    return "the backend will not work at night: "
        + cause.getMessage()
        + "\nA scheduled night gets no key from your shell. Supply one with api_key_file or"
        + " api_key_command, as a flag or in ~/.skillopt-sleep/config.json.";
  }
}
