package io.skillopt.internal.app;

import io.skillopt.api.SkilloptException;
import io.skillopt.internal.adopt.Adoption;
import io.skillopt.internal.adopt.PendingRules;
import io.skillopt.internal.adopt.Selection;
import io.skillopt.internal.adopt.StagingArea;
import io.skillopt.internal.adopt.Transaction;
import io.skillopt.internal.documents.Document;
import io.skillopt.internal.documents.Documents;
import io.skillopt.internal.documents.Links;
import io.skillopt.internal.domain.Decision;
import io.skillopt.internal.domain.FileChange;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.domain.Target;
import io.skillopt.internal.domain.Trial;
import io.skillopt.internal.peer.ForeignNight;
import io.skillopt.internal.peer.Receipts;
import io.skillopt.internal.settings.Keys;
import io.skillopt.internal.store.ProjectLock;
import io.skillopt.internal.store.RuleBook;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Shows a project's rules and carries out the user's decisions on them. */
@SuppressWarnings("try") // A lock is held, not used.
public final class Rules {
  /**
   * What {@link #adopt} did.
   *
   * @param decision empty if there was nothing to take
   * @param left the rules that still wait
   */
  public record Adopted(Optional<Decision> decision, PendingRules left) {}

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

  /**
   * Makes pending rules live, all or none: those named, or else the proven ones.
   *
   * @param unproven whether to take those too that the gate has not proved, unless it found harm
   * @param force whether to go on although a managed block was edited by hand
   */
  public Adopted adopt(Selection selection, boolean unproven, boolean force) throws IOException {
    return locked(
        pending -> {
          Optional<Path> folder =
              selection.staging().isPresent() ? selection.staging() : area.latest();
          if (folder.isEmpty() && pending.rules().isEmpty()) {
            throw SkilloptException.failed(
                "no_staging",
                "nothing to adopt: no night has been staged here; run `skillopt run` first");
          }
          List<Rule> meant = selection.from(pending, host::warn);
          List<Rule> rules =
              selection.ofOneOrigin(
                  pending,
                  meant.stream()
                      .filter(
                          rule ->
                              !rule.isUnproven()
                                  || !selection.ids().isEmpty()
                                  || (unproven && !rule.isHarmful()))
                      .toList());
          if (meant.isEmpty() && folder.isPresent() && new Receipts(area).exist(folder.get())) {
            throw SkilloptException.refused(
                "adoption_refused", "this night was already adopted; `skillopt history` lists it");
          }
          List<String> ownSkills =
              rules.stream()
                  .filter(Rule::isOwnSkill)
                  .map(rule -> rule.target().name())
                  .distinct()
                  .toList();
          if (!selection.isExplicit() && !ownSkills.isEmpty()) {
            throw SkilloptException.refused(
                "selection_required",
                "some rules are for your own skills (%s); pass --skill NAME or --all-skills for those, or --legacy for the rest"
                    .formatted(String.join(", ", ownSkills)));
          }
          Adoption adoption = adoption(pending);
          List<Rule> taken = selection.ids().isEmpty() ? adoption.fitting(rules) : rules;
          return new Adopted(
              rules.isEmpty()
                  ? Optional.empty()
                  : Optional.of(adoption.adopt(taken, Decision.Action.ADOPT, force)),
              pending);
        });
  }

  /** Adopts one offer after {@link OfferEditor#changed(List, Optional, Optional)}. */
  public Adopted adoptChanged(Selection selection, Optional<String> text, Optional<String> place)
      throws IOException {
    if (selection.ids().size() != 1) {
      throw SkilloptException.refused(
          "invalid_selection", "--text and --to change one rule; name it with --rule");
    }
    List<Rule> changed =
        new OfferEditor(host).changed(selection.from(pending(), host::warn), text, place);
    return new Adopted(decide(changed, List.of()).stream().findFirst(), read());
  }

  /**
   * Carries out a review: one adoption, which a rollback undoes, and then the refusals.
   *
   * @param taken pending rules, each as it is or after {@link OfferEditor#changed}
   */
  public List<Decision> decide(List<Rule> taken, List<Rule> refused) throws IOException {
    return locked(
        pending -> {
          for (Rule rule : Stream.concat(taken.stream(), refused.stream()).toList()) {
            if (!pending.book().is(Rule.State.OFFERED, rule.id())) {
              throw SkilloptException.refused(
                  "adoption_refused",
                  rule.id() + " is no longer pending, so nothing was changed; review again");
            }
          }
          List<Decision> decisions = new ArrayList<>();
          // The user has just seen each diff against the file as it is, so an edited block is no
          // conflict.
          if (!taken.isEmpty()) {
            decisions.add(adoption(pending).adopt(taken, Decision.Action.ADOPT, true));
          }
          if (!refused.isEmpty()) {
            decisions.add(adoption(pending).reject(refused));
          }
          return decisions;
        });
  }

  /** Refuses the pending rules meant, and takes out of their files the live ones that are named. */
  public List<Decision> reject(Selection selection) throws IOException {
    return locked(
        pending -> {
          List<String> notPending =
              selection.ids().stream()
                  .filter(id -> !pending.book().is(Rule.State.OFFERED, id))
                  .toList();
          List<Rule> removals =
              notPending.isEmpty()
                  ? List.of()
                  : live(pending.book()).stream()
                      .filter(patch -> notPending.contains(patch.id()))
                      .map(patch -> removal(patch))
                      .toList();
          List<String> rest =
              selection.ids().stream()
                  .filter(id -> removals.stream().noneMatch(rule -> rule.id().equals(id)))
                  .toList();
          List<Rule> rules =
              rest.isEmpty() && !removals.isEmpty()
                  ? List.of()
                  : selection.naming(rest).from(pending, host::warn);
          if (rules.isEmpty() && removals.isEmpty()) {
            throw SkilloptException.failed("no_staging", "nothing to reject: no rule is pending");
          }
          List<Decision> decisions = new ArrayList<>();
          if (!removals.isEmpty()) {
            decisions.add(adoption(pending).adopt(removals, Decision.Action.REMOVE, false));
          }
          if (!rules.isEmpty()) {
            decisions.add(adoption(pending).reject(rules));
          }
          return decisions;
        });
  }

  /** Undoes the last adoption that is in force. */
  public Decision rollback(boolean force) throws IOException {
    return locked(
        pending -> {
          return adoption(pending).rollback(force);
        });
  }

  /** A learned rule is deleted, and a rewritten line gets its own words back. */
  private Rule removal(Patch live) {
    Patch patch =
        live.op() == Patch.Op.REWRITE
            ? new Patch(
                live.id(),
                live.target(),
                Patch.Op.REWRITE,
                /* content= */ live.anchor(),
                /* anchor= */ live.content(),
                "",
                "")
            : new Patch(live.id(), live.target(), Patch.Op.DELETE, "", live.content(), "", "");
    Instant now = host.context().clock().instant();
    Rule.Staged staged =
        new Rule.Staged(
            "",
            "",
            false,
            Links.realPath(live.target().path()),
            Document.read(live.target()).blockHash(),
            0,
            null);
    return new Rule(
        patch,
        "",
        Rule.State.OFFERED,
        now,
        now,
        0,
        Trial.Outcome.UNGATED,
        "you rejected it",
        staged);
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
      area.announce(pending.rules().size());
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

  private Transaction transaction() {
    return new Transaction(host.state(), companion());
  }

  /** Returns what is kept in step with the live files: backups, SOPs and receipts. */
  public Transaction.Companion companion() {
    Receipts receipts = new Receipts(area);
    return new Transaction.Companion() {
      @Override
      public void backUp(Decision decision, FileChange change, byte[] contents) throws IOException {
        receipts.backUp(decision, change, contents);
      }

      @Override
      public void apply(Decision decision, boolean forward) throws IOException {
        Sops.follow(host, decision, forward);
      }

      @Override
      public void acknowledge(Decision decision) throws IOException {
        receipts.update(decision);
      }
    };
  }
}
