package io.skillopt.internal.app;

import io.skillopt.api.SkilloptException;
import io.skillopt.internal.adopt.Adoption;
import io.skillopt.internal.adopt.PendingRules;
import io.skillopt.internal.adopt.StagingArea;
import io.skillopt.internal.adopt.Transaction;
import io.skillopt.internal.documents.Document;
import io.skillopt.internal.documents.Documents;
import io.skillopt.internal.documents.Links;
import io.skillopt.internal.domain.Decision;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.domain.Target;
import io.skillopt.internal.peer.ForeignNight;
import io.skillopt.internal.peer.Receipts;
import io.skillopt.internal.settings.Keys;
import io.skillopt.internal.store.ProjectLock;
import io.skillopt.internal.store.RuleBook;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads a project's rules, and lets one run at a time change them. */
@SuppressWarnings("try") // A lock is held, not used.
public final class Rules {

  private final Host host;
  private final Wiring wiring;
  private final StagingArea area;

  public Rules(Host host) {
    this.host = host;
    wiring = host.wiring();
    area = new StagingArea(host.context().project());
  }

  public StagingArea area() {
    return area;
  }

  /**
   * Returns the rules as they stand, after settling an adoption that was cut short if no run is at
   * work.
   */
  public PendingRules pending() throws IOException {
    if (Files.exists(host.state().journal().path())) {
      try (ProjectLock lock = ProjectLock.tryTake(host.state()).orElse(null)) {
        if (lock != null) {
          transaction().recover();
        }
      }
    }
    return read();
  }

  /** Returns the rules as they are stored, and changes nothing. */
  public PendingRules read() throws IOException {
    PendingRules.ForeignReader foreign =
        folder ->
            ForeignNight.read(
                area,
                wiring.targets(),
                host.source(Keys.SOURCE.defaultValue().orElseThrow().get(0)).map(wiring::targetsOf),
                folder);
    return PendingRules.read(
        area, RuleBook.open(host.state()), foreign, host.context().clock().instant());
  }

  /**
   * Returns the rules in the managed blocks, and the hand-written lines that are adopted rewrites,
   * as additions.
   */
  public List<Patch> live(RuleBook book) {
    Documents loaded = wiring.targets().read();
    Map<Path, Document> documents = new LinkedHashMap<>();
    Stream.concat(
            loaded.all(), book.in(Rule.State.LIVE).stream().map(rule -> loaded.of(rule.target())))
        .forEach(
            document -> documents.putIfAbsent(Links.realPath(document.target().path()), document));
    List<Patch> live = new ArrayList<>();
    documents
        .values()
        .forEach(
            document ->
                document
                    .rules()
                    .forEach(
                        text ->
                            live.add(
                                Patch.add(document.target(), text, "").withId(book.idOf(text)))));
    book.in(Rule.State.LIVE).stream()
        .map(Rule::patch)
        .filter(
            patch ->
                patch.op() == Patch.Op.REWRITE
                    && !patch.removes()
                    && loaded.of(patch.target()).says(patch.content()))
        .forEach(live::add);
    return live;
  }

  /** What is done under the project's lock. */
  @FunctionalInterface
  public interface Work<T, E extends Exception> {
    T run(PendingRules pending) throws IOException, E;
  }

  /**
   * Does some work as the only run on the project, after finishing or undoing an adoption that was
   * cut short.
   *
   * @throws SkilloptException if another run holds the lock
   */
  public <T, E extends Exception> T locked(Work<T, E> work) throws IOException, E {
    try (ProjectLock lock =
        ProjectLock.tryTake(host.state())
            .orElseThrow(
                () ->
                    SkilloptException.failed(
                        "already_running",
                        "another skillopt is already running on "
                            + host.context().project()
                            + " and holds its lock; try again when it has finished"))) {
      transaction().recover();
      PendingRules pending = read();
      List<Rule> before = pending.rules();
      List<Decision> decisions = pending.book().decisions();
      T result = work.run(pending);
      if (pending.hasLapsed() || !pending.rules().equals(before)) {
        announce(pending);
      }
      if (!pending.book().decisions().equals(decisions)) {
        refreshGuard();
        share(pending.book(), decisions.size());
      }
      return result;
    }
  }

  private void refreshGuard() {
    try {
      new Guard(host).refresh();
    } catch (IOException | SkilloptException e) {
      host.warn(
          "the agent's hook was left as it is, and enforces no rule that is gone: "
              + e.getMessage());
    }
  }

  /** Tells the user's other projects of the later decisions, if any was on a personal rule. */
  private void share(RuleBook book, int earlier) {
    try {
      if (book.decisions().stream()
          .skip(earlier)
          .flatMap(decision -> decision.rules().stream())
          .anyMatch(rule -> rule.target().kind() == Target.Kind.PERSONAL)) {
        wiring.shared().publish(wiring.books(false).lessons().all(), book);
      }
    } catch (IOException | SkilloptException e) {
      host.warn("your other projects learn of this only after the next night: " + e.getMessage());
    }
  }

  private void announce(PendingRules pending) {
    try {
      area.announce(Rule.byOffer(pending.rules()).size());
    } catch (IOException | SkilloptException e) {
      host.warn("the agent's plugin may show an old number of offers: " + e.getMessage());
    }
  }

  public Adoption adoption(PendingRules pending) {
    return adoption(pending, transaction());
  }

  public Adoption adoption(PendingRules pending, Transaction transaction) {
    return new Adoption(
        host.workspace(),
        wiring.adoption().maxRules(),
        revision ->
            wiring.targets(revision.rules().get(0).staged().agent()).objection(revision.after()),
        pending,
        transaction);
  }

  /** Returns a transaction that keeps backups, receipts and SOPs in step with the live files. */
  public Transaction transaction() {
    return new Transaction(
        host.state(),
        new Receipts(area),
        (decision, forward) -> Sops.follow(host, decision, forward));
  }
}
