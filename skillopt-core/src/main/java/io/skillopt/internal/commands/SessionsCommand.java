package io.skillopt.internal.commands;

import io.skillopt.api.operation.Operation;
import io.skillopt.api.operation.Parameter;
import io.skillopt.api.operation.Result;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.harvest.Intake;
import io.skillopt.internal.settings.Keys;
import java.util.List;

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
                "Show the sessions that are read, after redaction, and the files skipped.")
            .example("skillopt sessions --source dsh")
            .example("skillopt sessions --scope all --lookback-hours 24 --json")
            .operatorOnly();
    return List.of(
        HostOperations.bind(
            host,
            sessions,
            List.of(HostOperations.SOURCE, MAX_SESSIONS, LOOKBACK_HOURS),
            (forCall, arguments) -> {
              Intake intake = forCall.wiring().harvester().listing();
              return Result.of(
                  SessionsView.json(intake), SessionsView.text(intake, forCall.context()));
            }));
  }
}
