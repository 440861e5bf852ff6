package io.skillopt.internal.harvest;

import io.skillopt.api.operation.Operation;
import io.skillopt.api.operation.Parameter;
import io.skillopt.api.operation.Result;
import io.skillopt.internal.config.Keys;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.operation.HostOperations;
import java.util.List;

/** The {@code sessions} command. */
public final class HarvestOperations {
  private static final Parameter MAX_SESSIONS =
      Parameter.integer("maxSessions", "List only this many, the newest.")
          .forSetting(Keys.MAX_SESSIONS.key());
  private static final Parameter LOOKBACK_HOURS =
      Parameter.integer("lookbackHours", "List only sessions active in the last so many hours.")
          .forSetting(Keys.LOOKBACK_HOURS.key());

  private HarvestOperations() {}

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
              Intake intake = Harvester.listing(forCall);
              return Result.of(
                  SessionsView.json(intake), SessionsView.text(intake, forCall.context()));
            }));
  }
}
