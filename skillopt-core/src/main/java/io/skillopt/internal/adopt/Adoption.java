package io.skillopt.internal.adopt;

import io.skillopt.api.SkilloptException;
import io.skillopt.internal.config.Keys;
import io.skillopt.internal.document.Document;
import io.skillopt.internal.document.Links;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.model.Target;
import io.skillopt.internal.stage.Decisions;
import io.skillopt.internal.stage.Event;
import io.skillopt.internal.stage.FileChange;
import io.skillopt.internal.stage.Pending;
import io.skillopt.internal.stage.Proposal;
import io.skillopt.internal.stage.Revision;
import io.skillopt.internal.stage.StagingArea;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Makes pending rules live, and takes that back. The caller holds the project's lock. */
public final class Adoption {
  private final Host host;
  private final Pending pending;
  private final Transaction transaction;

  Adoption(Host host, Pending pending, Transaction transaction) {
    this.host = host;
    this.pending = pending;
    this.transaction = transaction;
  }

  /**
   * Adopts what one night's gate let through, and returns whether there was any. It never takes a
   * rule that is unproven, simulated, for one of the user's own skills, or once rolled back.
   */
  public static boolean auto(Host host, Path staging) throws IOException {
    Pending pending = Pending.read(host);
    List<Proposal> rules =
        pending.rules().stream()
            .filter(
                rule -> rule.folder().equals(StagingArea.name(staging)) && !pending.isForeign(rule))
            .filter(rule -> !rule.isUnproven() && !rule.simulated() && !rule.isOwnSkill())
            .filter(rule -> !new Decisions(pending.ledger()).isRolledBack(rule.id()))
            .toList();
    if (rules.isEmpty()) {
      return false;
    }
    try {
      new Adoption(host, pending, new Transaction(host))
          .adopt(rules, Event.Action.AUTO_ADOPT, false);
      return true;
    } catch (SkilloptException e) {
      host.warn("the rules stay staged: " + e.getMessage());
      return false;
    }
  }

  /** Adopts the rules, all or none. With {@code force}, hand edits in a block are no conflict. */
  Event adopt(List<Proposal> rules, Event.Action action, boolean force) throws IOException {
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
      pending.ledger().pending().removeAll(rules);
      Event event = event(action, 0, rules, files);
      transaction.commit(pending.ledger(), event);
      return event;
    } catch (IOException e) {
      throw failure("adoption_failed", "adopted", e);
    }
  }

  /** Remembers that the user does not want these rules, wherever they were proposed. */
  Event reject(List<Proposal> rules) throws IOException {
    Event event = event(Event.Action.REJECT, 0, rules, List.of());
    pending.ledger().pending().removeIf(rule -> event.concerns(rule.id()));
    pending.ledger().events().add(event);
    pending.ledger().save();
    return event;
  }

  /** Undoes the last adoption that is in force. Its rules are pending again. */
  Event rollback(boolean force) throws IOException {
    List<Event> adoptions = pending.ledger().adoptions();
    if (adoptions.isEmpty()) {
      throw SkilloptException.failed(
          "no_adoption", "nothing to roll back: no adoption is in force in this project");
    }
    Event adoption = adoptions.get(adoptions.size() - 1);
    Versions versions = Versions.of(host);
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
        if (!force
            && !live.blockHash().equals(versions.document(change, change.after()).blockHash())) {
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
      Event event = event(Event.Action.ROLLBACK, adoption.number(), adoption.rules(), files);
      pending.ledger().pending().removeIf(rule -> event.concerns(rule.id()));
      for (Proposal rule : adoption.rules()) {
        String block = blocks.getOrDefault(rule.realPath(), rule.blockHash());
        pending.ledger().pending().add(rule.following(rule.realPath(), rule.blockHash(), block));
      }
      transaction.commit(pending.ledger(), event);
      return event;
    } catch (IOException e) {
      throw failure("rollback_failed", "rolled back", e);
    }
  }

  private void check(Revision revision, boolean force) {
    Path file = revision.target().path();
    if (!force && !revision.conflicts().isEmpty()) {
      throw SkilloptException.refused(
          "adoption_refused",
          "conflict: the managed block in %s changed since %s was staged; run the night again, reject it, or pass --force to adopt it on top of your edits"
              .formatted(
                  file,
                  revision.conflicts().stream()
                      .map(Proposal::id)
                      .collect(Collectors.joining(", "))));
    }
    Document draft = revision.before();
    for (Proposal rule : revision.rules()) {
      int cap = Math.max(rule.maxRules(), host.context().get(Keys.MAX_RULES));
      Optional<String> objection = draft.objection(rule.edit(), cap);
      if (objection.isPresent() && !Revision.isAlreadyIn(draft, rule)) {
        throw SkilloptException.refused(
            "adoption_refused",
            "%s cannot go into %s (%s); reject it, or name the others with --rule"
                .formatted(rule.id(), file, objection.get()));
      }
      draft = draft.apply(List.of(rule.edit()));
    }
    if (!Files.exists(file) && revision.target().kind() == Target.Kind.MEMORY) {
      refuseToHideInstructions(file);
    }
  }

  /**
   * Claude Code reads AGENTS.md only while there is no CLAUDE.md, and one may be newer than the
   * night.
   */
  private static void refuseToHideInstructions(Path newFile) {
    Path shared = newFile.resolveSibling("AGENTS.md");
    if (newFile.endsWith("CLAUDE.md") && Files.exists(shared)) {
      throw SkilloptException.refused(
          "adoption_refused",
          "a new "
              + newFile
              + " would switch off "
              + shared
              + "; run the night again, or create it with the line @AGENTS.md");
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

  private Event event(
      Event.Action action, int undoes, List<Proposal> rules, List<FileChange> files) {
    return new Event(
        pending.ledger().events().size() + 1,
        host.context().clock().instant(),
        action,
        undoes,
        rules,
        files);
  }

  private static SkilloptException failure(String code, String verb, IOException cause) {
    return SkilloptException.failed(
        code,
        "nothing was %s: %s; check the free space and permissions, then try again"
            .formatted(verb, cause.getMessage()),
        cause);
  }
}
