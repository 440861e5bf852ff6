package io.skillopt.internal.adopt;

import io.skillopt.api.SkilloptException;
import io.skillopt.internal.documents.Document;
import io.skillopt.internal.documents.Links;
import io.skillopt.internal.domain.Decision;
import io.skillopt.internal.domain.FileChange;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.domain.Target;
import io.skillopt.internal.domain.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Makes pending rules live, and takes that back. The caller holds the project's lock. */
public final class Adoption {
  private final Workspace workspace;
  private final int maxRules;
  private final Function<Revision, Optional<String>> unread;
  private final PendingRules pending;
  private final Transaction transaction;

  /**
   * Works on the pending rules as they were read under the lock.
   *
   * @param unread says why the agent would not read a file as revised, if it would not
   */
  public Adoption(
      Workspace workspace,
      int maxRules,
      Function<Revision, Optional<String>> unread,
      PendingRules pending,
      Transaction transaction) {
    this.workspace = workspace;
    this.maxRules = maxRules;
    this.unread = unread;
    this.pending = pending;
    this.transaction = transaction;
  }

  /**
   * Adopts what one night's gate let through, and returns whether there was any. It never takes a
   * rule that is unproven, simulated, once rolled back, or that needs a person in any of its files.
   */
  public boolean automatically(Path staging) throws IOException {
    Set<String> forAPerson =
        pending.rules().stream()
            .filter(Rule::needsAPerson)
            .filter(rule -> !rule.isOwnSkill())
            .map(Rule::id)
            .collect(Collectors.toSet());
    List<Rule> rules =
        pending.rules().stream()
            .filter(
                rule -> rule.folder().equals(StagingArea.name(staging)) && !pending.isForeign(rule))
            .filter(
                rule ->
                    !rule.isUnproven()
                        && !rule.simulated()
                        && !rule.isOwnSkill()
                        && !forAPerson.contains(rule.id())
                        && !pending.book().isRolledBack(rule.id()))
            .toList();
    try {
      if (!rules.isEmpty()) {
        adopt(fitting(rules), Decision.Action.AUTO_ADOPT, false);
      }
      return !rules.isEmpty();
    } catch (SkilloptException e) {
      workspace.warn("the rules stay staged: " + e.getMessage());
      return false;
    }
  }

  /**
   * Leaves out the rules that would take a file past {@code max_rules}. If none fits it returns
   * them all, so that their adoption says why.
   */
  public List<Rule> fitting(List<Rule> rules) {
    List<Rule> fitting = new ArrayList<>(rules);
    for (Revision revision : Revision.of(rules)) {
      Document draft = revision.before();
      for (Rule rule : revision.rules()) {
        Document next = draft.apply(List.of(rule.patch()));
        if (next.rules().size() > Math.max(draft.rules().size(), cap(rule))) {
          fitting.remove(rule);
        } else {
          draft = next;
        }
      }
    }
    if (!fitting.isEmpty() && fitting.size() < rules.size()) {
      workspace.warn(
          "max_rules leaves no room for some rules, which stay pending; raise it or run `skillopt prune`");
    }
    return fitting.isEmpty() ? rules : fitting;
  }

  private int cap(Rule rule) {
    return Math.max(rule.staged().maxRules(), maxRules);
  }

  /** Adopts the rules, all or none. With {@code force}, hand edits in a block are no conflict. */
  public Decision adopt(List<Rule> rules, Decision.Action action, boolean force)
      throws IOException {
    pending.verifyFolders(rules);
    rules.forEach(rule -> refuseIfMoved(rule.target(), rule.realPath(), "adoption_refused"));
    List<Revision> revisions = Revision.of(rules);
    revisions.forEach(revision -> check(revision, force));
    try {
      List<FileChange> files = new ArrayList<>();
      for (Revision revision : revisions.stream().filter(Revision::changesFile).toList()) {
        Path file = revision.realPath();
        files.add(
            transaction.change(
                revision.before(),
                file,
                Optional.of(revision.after().bytes()),
                new LiveFile(file).missingFolders()));
      }

      Decision decision = decision(action, 0, rules, files);
      transaction.commit(pending.book(), decision);
      return decision;
    } catch (IOException e) {
      throw failure("adoption_failed", "adopted", e);
    }
  }

  /** Remembers that the user does not want these rules, wherever they were proposed. */
  public Decision reject(List<Rule> rules) throws IOException {
    Decision decision = decision(Decision.Action.REJECT, 0, rules, List.of());
    pending.book().record(decision);
    pending.book().save();
    return decision;
  }

  /** Undoes the last adoption that is in force. Its rules are pending again. */
  public Decision rollback(boolean force) throws IOException {
    List<Decision> adoptions = pending.book().adoptions();
    if (adoptions.isEmpty()) {
      throw SkilloptException.failed(
          "no_adoption", "nothing to roll back: no adoption is in force in this project");
    }
    Decision adoption = adoptions.get(adoptions.size() - 1);
    Versions versions = transaction.versions();
    try {
      List<FileChange> files = new ArrayList<>();
      Map<Path, String> blocks = new HashMap<>();
      for (FileChange change : adoption.files()) {
        refuseIfMoved(change.target(), change.realPath(), "rollback_refused");
        Document live = Document.read(change.target());
        blocks.put(change.realPath(), live.blockHash());
        if (!Files.exists(change.realPath())) {
          continue;
        }
        String written = versions.document(change, change.after()).blockHash();
        boolean blockChanged =
            !written.equals(versions.document(change, change.before()).blockHash());
        if (!force && blockChanged && !live.blockHash().equals(written)) {
          throw SkilloptException.refused(
              "rollback_refused",
              "conflict: the managed block in "
                  + change.target().path()
                  + " was edited after the"
                  + " adoption; `skillopt rollback --force` takes back the adopted rules and keeps your edits");
        }
        files.add(
            transaction.change(
                live, change.realPath(), versions.undone(change, live), change.newFolders()));
      }
      List<Rule> rules =
          adoption.rules().stream()
              .map(
                  rule ->
                      rule.as(
                          rule.patch(),
                          rule.realPath(),
                          blocks.getOrDefault(rule.realPath(), rule.blockHash())))
              .toList();
      Decision decision = decision(Decision.Action.ROLLBACK, adoption.number(), rules, files);
      transaction.commit(pending.book(), decision);
      return decision;
    } catch (IOException e) {
      throw failure("rollback_failed", "rolled back", e);
    }
  }

  private void check(Revision revision, boolean force) {
    Path file = revision.target().path();
    if (!force && !revision.conflicts().isEmpty()) {
      throw SkilloptException.refused(
          "adoption_refused",
          "conflict: the managed block or the line in %s changed since %s was staged; run the night again, reject it, or pass --force to adopt it on top of your edits"
              .formatted(
                  file,
                  revision.conflicts().stream().map(Rule::id).collect(Collectors.joining(", "))));
    }
    Document draft = revision.before();
    for (Rule rule : revision.rules()) {
      Optional<String> objection = draft.objection(rule.patch(), cap(rule));
      if (objection.isPresent() && !Revision.isAlreadyIn(draft, rule)) {
        throw SkilloptException.refused(
            "adoption_refused",
            "%s cannot go into %s (%s); reject it, or name the others with --rule"
                .formatted(rule.id(), file, objection.get()));
      }
      draft = draft.apply(List.of(rule.patch()));
    }
    Optional<String> hidden =
        revision.rules().stream().allMatch(rule -> rule.patch().removes())
            ? Optional.empty()
            : unread.apply(revision);
    if (hidden.isPresent()) {
      throw SkilloptException.refused("adoption_refused", hidden.get() + "; nothing was adopted");
    }
  }

  private static void refuseIfMoved(Target target, Path realPath, String code) {
    Path now = Links.realPath(target.path());
    if (!now.equals(realPath)) {
      throw SkilloptException.refused(
          code,
          "%s now leads to %s, not to %s; put the link back as it was"
              .formatted(target.path(), now, realPath));
    }
  }

  private Decision decision(
      Decision.Action action, int undoes, List<Rule> rules, List<FileChange> files) {
    return new Decision(
        pending.book().decisions().size() + 1, workspace.now(), action, undoes, rules, files);
  }

  private static SkilloptException failure(String code, String verb, IOException cause) {
    return SkilloptException.failed(
        code,
        "nothing was %s: %s; check the free space and permissions, then try again"
            .formatted(verb, cause.getMessage()),
        cause);
  }
}
