package io.skillopt.internal.adopt;

import io.skillopt.internal.documents.Document;
import io.skillopt.internal.documents.Links;
import io.skillopt.internal.domain.Decision;
import io.skillopt.internal.domain.FileChange;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.store.RuleBook;
import io.skillopt.internal.store.StateFolder;
import io.skillopt.support.Hashes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Takes forgotten rules out of the live files, the rule book and the versions kept for rollback, so
 * that the other adoptions roll back as if those rules had never been.
 *
 * <p>It needs no journal. The book is saved after the files, and until then says what is left to
 * do, so doing it again finishes one that was cut short. The caller holds the project's lock.
 */
public final class Erasure {
  private final RuleBook book;
  private final Versions versions;
  private final ForgottenRules forgotten;

  /** By file, the last change in force, if it had no other rule. */
  private final Map<Path, FileChange> needless = new HashMap<>();

  public Erasure(StateFolder state, RuleBook book, ForgottenRules forgotten) {
    this.book = book;
    this.forgotten = forgotten;
    versions = Versions.in(state);
  }

  /** Returns the ids of the rules that were live. */
  public List<String> run() throws IOException {
    List<String> live =
        book.in(Rule.State.LIVE).stream()
            .filter(rule -> forgotten.takeOutOf(rule).isEmpty())
            .map(Rule::id)
            .toList();
    List<Decision> inForce = book.adoptions();
    List<Decision> history = new ArrayList<>();
    for (Decision decision : book.decisions()) {
      history.add(rewritten(decision, inForce.contains(decision)));
    }
    Set<Path> done = new HashSet<>();
    for (Rule rule : forgotten.adopted()) {
      if (done.add(rule.realPath())) {
        rewriteFile(rule);
      }
    }
    book.withdraw(forgotten::isMoot);
    book.rewrite(forgotten::takeOutOf, forgotten::reanchored, history);
    book.save();
    versions.keepOnly(book.adoptions());
    return live;
  }

  private Decision rewritten(Decision decision, boolean inForce) throws IOException {
    List<Rule> rules =
        decision.rules().stream().flatMap(rule -> forgotten.takeOutOf(rule).stream()).toList();
    List<FileChange> files = new ArrayList<>();
    for (FileChange stored : decision.files()) {
      FileChange change = inForce ? rewritten(stored) : stored;
      boolean needed = rules.stream().anyMatch(rule -> rule.realPath().equals(change.realPath()));
      if (needed) {
        files.add(change);
      } else if (inForce) {
        needless.put(change.realPath(), change);
      }
    }
    return new Decision(
        decision.number(),
        decision.time(),
        rules.isEmpty() ? Decision.Action.FORGOTTEN : decision.action(),
        decision.undoes(),
        rules,
        files);
  }

  /** A change that went on from a needless one starts where that one did. */
  private FileChange rewritten(FileChange change) throws IOException {
    UnaryOperator<Document> edit = version -> forgotten.takeOutOf(change.realPath(), version);
    String before = versions.edited(change, change.before(), edit);
    Optional<FileChange> earlier =
        Optional.ofNullable(needless.remove(change.realPath()))
            .filter(it -> it.after().equals(before));
    return new FileChange(
        change.target(),
        change.realPath(),
        earlier.map(FileChange::before).orElse(before),
        versions.edited(change, change.after(), edit),
        earlier.orElse(change).newFolders());
  }

  /** Where nothing else has changed since, the file that was made for them goes too. */
  private void rewriteFile(Rule rule) throws IOException {
    LiveFile file = new LiveFile(Links.realPath(rule.target().path()));
    Document before = Document.read(rule.target());
    Document after = forgotten.takeOutOf(rule.realPath(), before);
    int newFolders = -1;
    FileChange change = needless.get(file.path());
    if (change != null && Hashes.sha256(after.bytes()).equals(change.after())) {
      after = versions.document(change, change.before());
      newFolders = change.before().isEmpty() ? change.newFolders() : -1;
    }
    if (newFolders >= 0) {
      file.delete(newFolders);
    } else if (!Arrays.equals(before.bytes(), after.bytes())) {
      file.writeDraft(after.bytes());
      file.publishDraft();
    }
    book.follow(file.path(), before.blockHash(), after.blockHash());
  }
}
