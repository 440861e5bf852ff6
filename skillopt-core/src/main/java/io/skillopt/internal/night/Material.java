package io.skillopt.internal.night;

import io.skillopt.internal.archive.Archive;
import io.skillopt.internal.call.Model;
import io.skillopt.internal.harvest.Harvester;
import io.skillopt.internal.harvest.Intake;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.learn.Findings;
import io.skillopt.internal.mine.Miner;
import io.skillopt.internal.model.Study;
import io.skillopt.internal.split.Studies;
import io.skillopt.internal.tasks.TasksFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Where a night's studies come from: a tasks file, or new sessions mined into the archive. Nothing
 * is used up until {@link #keep}.
 */
final class Material {
  private static final int WARNINGS_SHOWN = 5;

  private final Host host;
  private final Path folder;
  private final Optional<TasksFile> file;
  private @Nullable Intake intake;
  private @Nullable Archive archive;
  private int sessions;

  Material(Host host, Path folder, Optional<TasksFile> file) {
    this.host = host;
    this.folder = folder;
    this.file = file;
  }

  /** Reads the new sessions, unless a tasks file stands in for them. */
  void harvest(boolean saving, Findings findings) throws IOException, InterruptedException {
    if (file.isPresent()) {
      sessions = file.get().sessions();
      return;
    }
    Intake read = Harvester.intake(host, folder);
    intake = read;
    sessions = read.sessions().size();
    host.progress("read " + sessions + " new sessions");
    read.skipped().stream().limit(WARNINGS_SHOWN).forEach(warning -> host.warn(warning.toString()));
    if (!read.skipped().isEmpty()) {
      findings
          .notes()
          .add(
              "Warnings while reading sessions: "
                  + read.skipped().size()
                  + "; `skillopt sessions` lists them.");
    }
    if (read.isCapped()) {
      findings
          .notes()
          .add("max_sessions_per_night was reached; the other sessions wait for the next night.");
    }
    if (saving) {
      read.keepWindow();
    }
  }

  /** Goes on with the sessions of a night that waits for answers, so that its prompts stay put. */
  void resume(int sessions) {
    this.sessions = sessions;
  }

  List<Study> studies(Optional<Model> miner, Optional<Model> planner, Predicate<Study> wanted)
      throws IOException, InterruptedException {
    if (file.isPresent()) {
      return file.get().studies(host);
    }
    Archive opened = Archive.open(host, folder);
    Miner.mine(host, intake == null ? List.of() : intake.sessions(), opened, miner);
    archive = opened;
    return Studies.plan(host, opened, planner, wanted);
  }

  boolean isTasksFile() {
    return file.isPresent();
  }

  int sessions() {
    return sessions;
  }

  /** Returns the source whose agent the rules are for; empty text means the first. */
  String source() {
    return intake == null || intake.sessions().isEmpty() || !host.firstSourceOnly()
        ? ""
        : intake.sessions().get(0).source();
  }

  /** Saves the archive and then the cursor, if mining finished. Returns whether it had. */
  boolean keep(Set<String> shownToReflection) throws IOException {
    if (archive == null) {
      if (intake != null && intake.sessions().isEmpty()) {
        intake.commit(); // Files that grew without a new turn need not be opened again.
      }
      return false;
    }
    archive.markShown(shownToReflection);
    archive.save();
    if (intake != null) {
      intake.commit();
    }
    return true;
  }
}
