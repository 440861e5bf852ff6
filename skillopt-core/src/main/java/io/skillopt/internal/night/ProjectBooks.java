package io.skillopt.internal.night;

import io.skillopt.internal.harvest.Harvester;
import io.skillopt.internal.harvest.Intake;
import io.skillopt.internal.mine.CueLessons;
import io.skillopt.internal.peer.PeerState;
import io.skillopt.internal.store.CheckBook;
import io.skillopt.internal.store.LessonBook;
import io.skillopt.internal.store.NightLog;
import io.skillopt.internal.store.RequestArchive;
import io.skillopt.internal.store.StateFolder;
import io.skillopt.internal.store.TrialBook;
import java.io.IOException;
import java.time.Instant;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Opens what a project has stored, taking over what SkillOpt-Sleep or an earlier release left. Each
 * book is read once.
 */
public final class ProjectBooks {
  private final StateFolder state;
  private final StateFolder own;
  private final PeerState peer;
  private final int archiveSize;
  private final Predicate<String> hooked;
  private @Nullable RequestArchive archive;
  private @Nullable LessonBook lessons;
  private @Nullable TrialBook trials;

  /**
   * Opens nothing yet.
   *
   * @param simulated whether these are the books of nights on a simulated model, which are kept
   *     apart so that they use nothing up
   * @param hooked whether a source's agent runs the hook that enforces checks
   */
  public ProjectBooks(
      StateFolder state,
      boolean simulated,
      PeerState peer,
      int archiveSize,
      Predicate<String> hooked) {
    this.hooked = hooked;
    this.state = state;
    this.peer = peer;
    this.archiveSize = archiveSize;
    own = simulated ? state.simulated() : state;
  }

  public NightLog log() throws IOException {
    return NightLog.open(state, peer::nights);
  }

  public RequestArchive archive() throws IOException {
    if (archive == null) {
      archive = RequestArchive.open(own, archiveSize, peer);
    }
    return archive;
  }

  /** The first release kept lessons only as corrections in the archive. */
  public LessonBook lessons() throws IOException {
    if (lessons == null) {
      lessons = LessonBook.open(own, () -> CueLessons.in(archive().entries()));
    }
    return lessons;
  }

  public TrialBook trials() throws IOException {
    if (trials == null) {
      trials = TrialBook.open(own);
    }
    return trials;
  }

  /** A check is the same whichever model runs the night. */
  public CheckBook checks(Instant now) throws IOException {
    return CheckBook.open(state, now);
  }

  boolean isHooked(String source) {
    return hooked.test(source);
  }

  Intake newSessions(Harvester harvester, Instant until) throws IOException {
    return harvester.intake(own, peer::lastHarvest, until);
  }

  public void saveTrials() throws IOException {
    trials().save(own);
  }

  /** Saves the lessons and the archive, if they were opened. */
  public void saveMined() throws IOException {
    if (lessons != null) {
      lessons.save();
    }
    if (archive != null) {
      archive.save();
    }
  }
}
