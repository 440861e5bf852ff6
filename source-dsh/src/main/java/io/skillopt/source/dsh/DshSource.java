package io.skillopt.source.dsh;

import io.skillopt.api.source.AgentLayout;
import io.skillopt.api.source.CallHook;
import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.Warning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the logs under {@code <root>/<project key>/<session id>/}. */
record DshSource(Path home, Path agentsHome, Path root, Set<String> passedOver)
    implements SessionSource {
  @Override
  public void harvest(Harvest harvest) throws IOException {
    if (!harvest.findsStore(root, DshSourceProvider.SESSION_ROOT.key())) {
      return;
    }
    List<Path> logs = new ArrayList<>();
    for (Path project : harvest.list(root)) {
      for (Path session : harvest.list(project)) {
        LogFile.newest(harvest.list(session)).ifPresent(logs::add);
      }
    }
    if (logs.isEmpty() && Files.isDirectory(root.resolve("sessions"))) {
      harvest.warn(
          Warning.of(
              Warning.NO_STORE,
              root,
              "this is a DSH home; set dsh_session_root to its sessions folder"));
    }
    Ratings ratings = Ratings.read(harvest, ratingsFile());
    harvest.readFiles(
        logs,
        ratings::lastChange,
        log -> {
          List<SessionDigest> sessions = SessionLog.read(harvest, log, passedOver, ratings);
          if (harvest.wantsSteps() && !sessions.isEmpty()) {
            harvest.addSteps(sessions.get(0), DshSteps.read(harvest, log));
          }
          return sessions;
        });
  }

  /** A root that was moved leaves the ratings in the home; a copied home has them beside it. */
  private Path ratingsFile() {
    String name = "storages/message_feedback.json";
    return Files.exists(root.resolveSibling(name)) ? root.resolveSibling(name) : home.resolve(name);
  }

  @Override
  public Optional<CallHook> hook() {
    return Optional.of(new DshHook(home));
  }

  @Override
  public AgentLayout layout(Path project) {
    return DshLayout.of(project, home, agentsHome);
  }
}
