package io.skillopt.internal.commands;

import io.skillopt.api.operation.Operation;
import io.skillopt.api.operation.Result;
import io.skillopt.internal.app.Diagnosis;
import io.skillopt.internal.app.Doctor;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.store.Binding;
import io.skillopt.support.Json;
import java.util.List;

/** The {@code doctor} command. */
public final class DoctorCommand {
  private DoctorCommand() {}

  public static List<Operation> all(Host host) {
    Operation.Builder doctor =
        Operation.builder(
                "skillopt_doctor",
                Operation.READS,
                "Checks the config, the sources, the backend and the target files. It calls no model and writes nothing, and exits 1 if a night could not work.")
            .example("skillopt doctor --source dsh --backend openai")
            .operatorOnly();
    return List.of(
        HostOperations.bind(
            host,
            doctor,
            List.of(HostOperations.SOURCE, HostOperations.BACKEND),
            (forCall, arguments) -> report(new Doctor(forCall).examine())));
  }

  private static Result report(List<Diagnosis> findings) {

    StringBuilder text = new StringBuilder();
    for (Diagnosis finding : findings) {
      String status = Binding.word(finding.status());
      text.append("%-8s %-8s %s\n".formatted(status, finding.check(), finding.message()));
    }
    boolean ok =
        findings.stream().noneMatch(finding -> finding.status() == Diagnosis.Status.FAILED);
    return Result.of(
            Json.object("ok", ok, "checks", new Binding<>(Diagnosis.class).write(findings)),
            text.toString())
        .withExitCode(ok ? 0 : 1);
  }
}
