package io.skillopt.internal.night;

import io.skillopt.api.source.Turn;
import io.skillopt.internal.documents.Documents;
import io.skillopt.internal.documents.Targets;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.harvest.Intake;
import io.skillopt.internal.learn.Findings;
import io.skillopt.internal.mine.Background;
import io.skillopt.internal.mine.Mined;
import io.skillopt.internal.mine.Miner;
import io.skillopt.internal.store.LessonBook;
import io.skillopt.internal.store.NightLog;
import io.skillopt.internal.store.RuleBook;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A night's new sessions, and what mining has made of them. Nothing is used up until {@link
 * #commit}.
 */
final class NightInput {
  private static final int WARNINGS_SHOWN = 5;
  private static final Duration NEXT_DAY = Duration.ofHours(12);

  private final Night.Stages stages;
  private final Findings findings;
  private final Mined mined = Mined.nothing();
  private Optional<NightLog.Waiting> resumed;
  private Intake intake = Intake.none();

  /**
   * Starts with no session.
   *
   * @param resumed the same night's earlier run, if that ended waiting for answers
   */
  NightInput(Night.Stages stages, Findings findings, Optional<NightLog.Waiting> resumed) {
    this.stages = stages;
    this.findings = findings;
    this.resumed = resumed;
  }

  /** A night that waits only for its gate gives way to a later day's sessions. */
  void harvest(boolean saving) throws IOException {
    stages.workspace().progress("reading sessions");
    Intake found =
        stages
            .books()
            .newSessions(
                stages.harvester(),
                resumed
                    .filter(night -> !night.mined())
                    .map(NightLog.Waiting::asOf)
                    .orElse(Instant.MAX));
    resumed = resumed.filter(night -> !lastTurn(found).isAfter(night.asOf().plus(NEXT_DAY)));
    resumed.ifPresent(earlier -> stages.calls().resume(earlier.spend()));
    resumed.ifPresent(earlier -> mined.lessons().addAll(earlier.lessons()));
    if (wasMinedBefore()) {
      return;
    }
    intake = found;
    stages.workspace().progress("read " + intake.sessions().size() + " new sessions");
    intake.skipped().stream()
        .limit(WARNINGS_SHOWN)
        .forEach(warning -> stages.workspace().warn(warning.toString()));
    if (!intake.skipped().isEmpty()) {
      findings
          .notes()
          .add(
              "Warnings while reading sessions: "
                  + intake.skipped().size()
                  + "; `skillopt sessions` lists them.");
    }
    if (intake.isCapped()) {
      findings
          .notes()
          .add("max_sessions_per_night was reached; the other sessions wait for the next night.");
    }
    if (saving) {
      intake.keepWindow();
    }
  }

  /** Returns whether a model finds the lessons and picks their evidence. */
  boolean hasModel() {
    return stages.mining().withModel() && !stages.calls().isSimulated();
  }

  void mine(Targets targets, Documents live, RuleBook rules)
      throws IOException, InterruptedException {
    LessonBook lessons = stages.books().lessons();
    Set<String> decided =
        Stream.concat(
                rules.in(Rule.State.REFUSED).stream(),
                rules.pending().stream().filter(rule -> !rule.isUnproven() && !rule.simulated()))
            .map(Rule::lesson)
            .collect(Collectors.toSet());
    if (wasMinedBefore()
        || (intake.sessions().isEmpty() && !(hasModel() && Miner.awaitsAModel(lessons, decided)))) {
      return;
    }
    Miner miner =
        new Miner(stages.workspace(), stages.mining(), lessons, stages.books().archive(), mined);
    stages.calls().check();
    if (hasModel()) {
      Background background =
          Background.of(
              stages.workspace(),
              live,
              List.copyOf(targets.skills().keySet()),
              stages.shared().read(),
              decided);
      miner.byModel(
          intake.sessions(),
          stages.calls().miner(),
          stages.prompts(),
          stages.calls().triesForJson(),
          background);
    } else {
      miner.byCues(intake.sessions());
    }
    findings.notes().addAll(mined.notes());
  }

  boolean isResumed() {
    return resumed.isPresent();
  }

  boolean wasMinedBefore() {
    return resumed.filter(NightLog.Waiting::mined).isPresent();
  }

  /** Returns the ids of the lessons that are new tonight, or were said again. */
  Set<String> saidTonight() {
    return mined.lessons();
  }

  int sessions() {
    return wasMinedBefore() ? resumed.orElseThrow().sessions() : intake.sessions().size();
  }

  /** Returns the source whose agent the rules are for. */
  String agent() {
    return wasMinedBefore() ? resumed.orElseThrow().agent() : stages.harvester().agentOf(intake);
  }

  /** Returns what a later run needs to repeat this night's prompts. */
  NightLog.Waiting waiting(boolean isMined) {
    return new NightLog.Waiting(
        lastTurn(intake),
        isMined,
        agent(),
        sessions(),
        saidTonight(),
        isMined ? stages.calls().spend() : List.of());
  }

  private static Instant lastTurn(Intake intake) {
    return intake.sessions().stream()
        .flatMap(fresh -> fresh.session().turns().stream())
        .map(Turn::time)
        .max(Comparator.naturalOrder())
        .orElse(Instant.EPOCH);
  }

  /** Saves what was learned, and then that its sessions are read. */
  void commit(RuleBook rules) throws IOException {
    stages.books().saveMined();
    if (!stages.calls().isSimulated()) {
      stages.shared().publish(stages.books().lessons().all(), rules, saidTonight());
    }
    intake.commit(mined::turnsRead);
  }
}
