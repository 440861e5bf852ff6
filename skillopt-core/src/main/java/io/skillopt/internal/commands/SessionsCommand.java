package io.skillopt.internal.commands;

import io.skillopt.api.operation.Operation;
import io.skillopt.api.operation.Parameter;
import io.skillopt.api.operation.Result;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.harvest.Intake;
import io.skillopt.internal.settings.Keys;
import java.util.List;
import java.util.Map;

/** The {@code sessions} command. */
public final class SessionsCommand {
  private static final Parameter MAX_SESSIONS =
      Parameter.integer("maxSessions", "List only this many, the newest.")
          .forSetting(Keys.MAX_SESSIONS.key());
  private static final Parameter LOOKBACK_HOURS =
      Parameter.integer("lookbackHours", "List only sessions active in the last so many hours.")
          .forSetting(Keys.LOOKBACK_HOURS.key());

  private SessionsCommand() {}

  public static List<Operation> all(Host host) {
    Operation.Builder sessions =
        Operation.builder(
                "skillopt_sessions",
                Operation.READS,
                "Shows the sessions that are read, after redaction.")
            .example("skillopt sessions --source dsh")
            .example("skillopt sessions --scope all --lookback-hours 24 --json")
            .parameter(
                Parameter.flag(
                    "steps",
                    "Also show the commands and paths that read_steps reads; this run alone reads them."))
            .operatorOnly();
    return List.of(
        HostOperations.bind(
            host,
            sessions,
            List.of(HostOperations.SOURCE, MAX_SESSIONS, LOOKBACK_HOURS),
            (forCall, arguments) -> {
              boolean steps = arguments.flag("steps");
              try (Host reading = forCall.with(Map.of(Keys.READ_STEPS.key(), steps))) {
                Intake intake = reading.wiring().harvester().listing(steps);
                return Result.lazily(
                    SessionsView.json(intake, steps),
                    () -> SessionsView.text(intake, forCall.context()));
              }
            }));
  }
}
