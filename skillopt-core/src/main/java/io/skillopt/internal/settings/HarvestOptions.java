package io.skillopt.internal.settings;

import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Which sessions are read.
 *
 * @param projects {@code invoked}, {@code all} or folders
 * @param lookbackGiven whether somebody chose {@code lookbackHours}
 * @param firstSourceOnly whether only the first source that has sessions counts
 */
public record HarvestOptions(
    List<String> projects,
    List<String> agentMarkers,
    int lookbackHours,
    boolean lookbackGiven,
    Optional<Integer> maxSessions,
    int maxTasks,
    boolean firstSourceOnly,
    boolean readSteps) {
  public static HarvestOptions of(Context context) {
    Setting<Integer> withoutDefault = Setting.integer(Keys.LOOKBACK_HOURS.key(), "", 0);
    return new HarvestOptions(
        context.get(Keys.PROJECTS),
        context.get(Keys.AGENT_MARKERS),
        context.get(Keys.LOOKBACK_HOURS),
        context.find(withoutDefault).isPresent(),
        context.find(Keys.MAX_SESSIONS),
        context.get(Keys.MAX_TASKS),
        context.get(Keys.SOURCE).stream().allMatch("auto"::equalsIgnoreCase),
        context.get(Keys.READ_STEPS));
  }

  /** Returns these options for a project that also had these folders. */
  public HarvestOptions alsoIn(List<Path> folders) {
    List<String> all =
        projects.contains("invoked")
            ? Stream.concat(projects.stream(), folders.stream().map(Path::toString)).toList()
            : projects;
    return new HarvestOptions(
        all,
        agentMarkers,
        lookbackHours,
        lookbackGiven,
        maxSessions,
        maxTasks,
        firstSourceOnly,
        readSteps);
  }
}
