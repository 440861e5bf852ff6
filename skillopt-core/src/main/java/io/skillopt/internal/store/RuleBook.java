package io.skillopt.internal.store;

import io.skillopt.internal.domain.Decision;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Rule;
import io.skillopt.support.Json;
import io.skillopt.support.Node;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * The authority on every rule of a project and on what was decided about it. It lives in the user's
 * state folder, where a cloned repository cannot write; a staging folder is only a copy to look at.
 * Change and save it only under the project's lock.
 */
public final class RuleBook {
  /** How long an unproven offer may be passed over. */
  private static final Duration PATIENCE = Duration.ofDays(21);

  /**
   * A staging folder that we know.
   *
   * @param foreign whether another program wrote it
   * @param hashes of its manifest and proposed files, by name
   * @param ruleIds what it proposed; a later night may have taken these over
   */
  public record Folder(
      String name, boolean foreign, Map<String, String> hashes, List<String> ruleIds) {}

  private static final Binding<Folder> FOLDER = new Binding<>(Folder.class).key("ruleIds", "rules");

  private final StoredFile file;
  private final List<Folder> folders = new ArrayList<>();
  private final List<Rule> rules = new ArrayList<>();
  private final List<Decision> decisions = new ArrayList<>();

  private RuleBook(StoredFile file) {
    this.file = file;
  }

  public static RuleBook open(StateFolder state) throws IOException {
    StoredFile file = state.preciousFile("ledger.json", "skillopt-ledger", 2);
    return file.read(root -> parse(file, root)).orElseGet(() -> new RuleBook(file));
  }

  private static RuleBook parse(StoredFile file, Node root) {
    RuleBook book = new RuleBook(file);
    book.folders.addAll(root.get("folders").items(FOLDER::read));
    List<Decision> decisions = root.get("events").items(RuleJson.DECISION::read);
    if (root.get("version").integer() == 1) {
      // It held only the offers, so the other rules' states follow from the decisions.
      decisions.forEach(book::record);
      book.withdraw(rule -> true);
      root.get("pending").items(RuleJson.RULE::read).forEach(book::put);
    } else {
      book.decisions.addAll(decisions);
      book.rules.addAll(root.get("rules").items(RuleJson.RULE::read));
    }
    return book;
  }

  public void save() throws IOException {
    file.write(
        Json.object(
            "folders", FOLDER.write(folders),
            "rules", RuleJson.RULE.write(rules),
            "events", RuleJson.DECISION.write(decisions)));
  }

  /** Returns the known staging folders, oldest first, as a list to change. */
  public List<Folder> folders() {
    return folders;
  }

  public Optional<Folder> folder(String name) {
    return folders.stream().filter(folder -> folder.name().equals(name)).findFirst();
  }

  public List<Rule> all() {
    return List.copyOf(rules);
  }

  /** Returns the rules in one state, in the order in which they came into it. */
  public List<Rule> in(Rule.State state) {
    return rules.stream().filter(rule -> rule.state() == state).toList();
  }

  public List<Rule> pending() {
    return in(Rule.State.OFFERED);
  }

  public List<Rule> ofLesson(String lesson) {
    return rules.stream().filter(rule -> rule.lesson().equals(lesson)).toList();
  }

  /**
   * Returns the latest rule with this id, or else whose present wording has it. A rule's copies in
   * other files have ids of their own, and the first that is live stands for them.
   */
  public Optional<Rule> find(String id) {
    List<Rule> worded = rules.stream().filter(rule -> rule.patch().textId().equals(id)).toList();
    return worded.stream()
        .filter(rule -> rule.state() == Rule.State.LIVE && !rule.patch().removes())
        .findFirst()
        .filter(first -> worded.stream().filter(rule -> rule.id().equals(first.id())).count() == 1)
        .or(
            () ->
                rules.stream()
                    .filter(rule -> rule.id().equals(id) || rule.patch().textId().equals(id))
                    .reduce((first, last) -> last));
  }

  /** Returns the id of a line in a managed block, also if no night of ours wrote it. */
  public String idOf(String text) {
    return find(Patch.ruleId(text)).map(Rule::id).orElse(Patch.ruleId(text));
  }

  public boolean is(Rule.State state, String id) {
    return find(id).filter(rule -> rule.state() == state).isPresent();
  }

  /** Returns whether the user undid the rule's adoption, and has not decided on it since. */
  public boolean isRolledBack(String id) {
    return decisions.stream()
            .filter(decision -> decision.concerns(id))
            .reduce((first, last) -> last)
            .filter(last -> last.action() == Decision.Action.ROLLBACK)
            .isPresent()
        && !is(Rule.State.LIVE, id);
  }

  /** Returns whether an adoption of the rule is in force, even if a later one took it out. */
  public boolean wasAdopted(String id) {
    return adoptions().stream().anyMatch(decision -> decision.concerns(id));
  }

  /** Returns the decisions, oldest first. */
  public List<Decision> decisions() {
    return List.copyOf(decisions);
  }

  /** Returns the adoptions that have not been rolled back, oldest first. */
  public List<Decision> adoptions() {
    Set<Integer> undone = decisions.stream().map(Decision::undoes).collect(Collectors.toSet());
    return decisions.stream()
        .filter(each -> each.isAdoption() && !undone.contains(each.number()))
        .toList();
  }

  /** Adds a rule, in place of its earlier self. */
  public void put(Rule rule) {
    rules.removeIf(rule::isSameAs);
    rules.add(rule);
  }

  /** Adds offers as the oldest. */
  public void putFirst(List<Rule> offers) {
    rules.addAll(0, offers);
  }

  /** Forgets some offers. */
  public void withdraw(Predicate<Rule> unwanted) {
    rules.removeIf(rule -> rule.state() == Rule.State.OFFERED && unwanted.test(rule));
  }

  /** Retires the unproven offers that have been passed over for too long. */
  public void lapse(Instant now) {
    rules.replaceAll(
        rule -> {
          if (rule.state() != Rule.State.OFFERED || !rule.isUnproven()) {
            return rule;
          }
          if (rule.since().equals(Instant.EPOCH) || rule.since().isAfter(now)) {
            return rule.in(Rule.State.OFFERED, now);
          }
          return rule.since().plus(PATIENCE).isBefore(now)
              ? rule.in(Rule.State.RETIRED, now)
              : rule;
        });
  }

  /** Keeps the offers for a file in step with a change that skillopt made to its block. */
  public void follow(Path realPath, String hashBefore, String hashAfter) {
    rules.replaceAll(
        rule ->
            rule.state() == Rule.State.OFFERED
                ? rule.following(realPath, hashBefore, hashAfter)
                : rule);
  }

  /** Adds a decision, and brings its rules into the states that follow from it. */
  public void record(Decision decision) {
    Instant time = decision.time();
    boolean undoesRemoval =
        decisions.stream()
            .anyMatch(
                each ->
                    each.number() == decision.undoes() && each.action() == Decision.Action.REMOVE);
    for (Rule rule : decision.rules()) {
      switch (decision.action()) {
        case ADOPT, AUTO_ADOPT -> {
          // An offer that was sent elsewhere in review no longer waits at its first place.
          withdraw(
              offer -> offer.id().equals(rule.id()) && offer.isOwnSkill() == rule.isOwnSkill());
          moveAnchored(rule, Rule.State.LIVE, Rule.State.RETIRED, time);
          put(rule.in(Rule.State.LIVE, time));
        }
        case REJECT -> {
          withdraw(offer -> offer.id().equals(rule.id()));
          put(rule.in(Rule.State.REFUSED, time));
        }
        case REMOVE -> {
          if (!moveAnchored(rule, Rule.State.LIVE, Rule.State.REFUSED, time)) {
            put(
                rule.as(Patch.add(rule.target(), rule.patch().anchor(), ""), rule.realPath(), "")
                    .in(Rule.State.REFUSED, time));
          }
        }
        case ROLLBACK -> {
          moveAnchored(
              rule, undoesRemoval ? Rule.State.REFUSED : Rule.State.RETIRED, Rule.State.LIVE, time);
          if (!undoesRemoval) {
            put(rule.in(Rule.State.OFFERED, time));
          }
        }
        case FORGOTTEN -> {}
      }
    }
    decisions.add(decision);
  }

  /**
   * Rewrites the past. A rule that is dropped hands its state to the one that it had replaced.
   *
   * @param change returns a rule as it is to be kept, or empty to drop it
   * @param replaced returns a dropped rule with the text that is back in its place as its anchor
   */
  public void rewrite(
      Function<Rule, Optional<Rule>> change, UnaryOperator<Rule> replaced, List<Decision> history) {
    List<Rule> before = List.copyOf(rules);
    rules.clear();
    before.forEach(rule -> change.apply(rule).ifPresent(rules::add));
    before.stream()
        .filter(rule -> rule.state() != Rule.State.OFFERED && change.apply(rule).isEmpty())
        .forEach(
            rule ->
                moveAnchored(replaced.apply(rule), Rule.State.RETIRED, rule.state(), rule.since()));
    decisions.clear();
    decisions.addAll(history);
  }

  /** Moves the rule whose text another one replaces or deletes. Returns whether there is one. */
  private boolean moveAnchored(Rule other, Rule.State from, Rule.State to, Instant time) {
    String anchor = Patch.ruleId(other.patch().anchor());
    List<Rule> anchored =
        in(from).stream()
            .filter(
                rule ->
                    rule.realPath().equals(other.realPath())
                        && rule.patch().textId().equals(anchor))
            .toList();
    anchored.forEach(rule -> put(rule.in(to, time)));
    return !anchored.isEmpty();
  }
}
