package io.skillopt.internal.adopt;

import io.skillopt.api.SkilloptException;
import io.skillopt.internal.documents.Document;
import io.skillopt.internal.domain.Decision;
import io.skillopt.internal.domain.FileChange;
import io.skillopt.internal.store.RuleBook;
import io.skillopt.internal.store.RuleJson;
import io.skillopt.internal.store.StateFolder;
import io.skillopt.internal.store.StoredFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Changes several live files, all or none, whenever the process dies. The order of writes is:
 *
 * <ol>
 *   <li>each file's old and new contents, to {@link Versions}, and the backups;
 *   <li>the journal, which names them;
 *   <li>a draft beside every live file, so that a full disk shows before any file has changed;
 *   <li>each draft renamed over its file, and the SOPs;
 *   <li>the rule book, with the journal's decision in it: <b>this one rename is the commit</b>;
 *   <li>the receipts, which may be repeated; and the journal is deleted.
 * </ol>
 *
 * <p>Whoever next takes the lock and finds a journal asks the rule book. If the decision is there,
 * the last step is repeated. If not, the files and SOPs are put back, keeping any hand edits made
 * in between. Recovery may itself be cut short. A rollback is a transaction too.
 */
public final class Transaction {
  /** What a decision leaves for the user, outside the state folder. */
  public interface Companion {
    /** Leaves a copy of a file's old contents for the user. */
    void backUp(Decision decision, FileChange change, byte[] contents) throws IOException;

    /** Writes the receipts of a committed decision. It may be repeated. */
    void acknowledge(Decision decision) throws IOException;
  }

  /** What changes with the live files, all or none. */
  @FunctionalInterface
  public interface FurtherChanges {
    /** Makes them before a decision is committed, or takes them back. It may be repeated. */
    void apply(Decision decision, boolean forward) throws IOException;
  }

  private final StateFolder state;
  private final Companion companion;
  private final FurtherChanges further;

  private final Versions versions;
  private final StoredFile journal;

  private Runnable afterEachWrite = () -> {};

  public Transaction(StateFolder state, Companion companion, FurtherChanges further) {
    this.state = state;
    this.companion = companion;
    this.further = further;
    versions = Versions.in(state);
    journal = state.journal();
  }

  /** Lets a test stop the work between any two writes. */
  Transaction afterEachWrite(Runnable step) {
    afterEachWrite = step;
    return this;
  }

  Versions versions() {
    return versions;
  }

  /** Describes one file's change, and keeps both versions. No contents means no file. */
  FileChange change(Document before, Path realPath, Optional<byte[]> after, int newFolders)
      throws IOException {
    return new FileChange(
        before.target(),
        realPath,
        Files.exists(realPath) ? versions.keep(before.bytes()) : "",
        after.isPresent() ? versions.keep(after.get()) : "",
        newFolders);
  }

  /** Writes the decision's files and saves the book with the decision added, or does neither. */
  void commit(RuleBook book, Decision decision) throws IOException {
    book.record(decision);
    for (FileChange change : decision.files()) {
      if (decision.isAdoption() && !change.before().isEmpty()) {
        companion.backUp(decision, change, versions.read(change.before()));
        afterEachWrite.run();
      }
      String before = versions.document(change, change.before()).blockHash();
      String after = versions.document(change, change.after()).blockHash();
      book.follow(change.realPath(), before, after);
    }
    journal.write(Map.of("event", RuleJson.DECISION.write(decision)));
    afterEachWrite.run();
    try {
      replaceFiles(decision.files());
      further.apply(decision, true);
      afterEachWrite.run();
      book.save();
    } catch (IOException | RuntimeException e) {
      try {
        // A store may have kept the book although its answer was lost.
        if (RuleBook.open(state).decisions().size() >= decision.number()) {
          finish(book, decision);
          return;
        }
        putBack(decision);
      } catch (IOException | RuntimeException again) {
        e.addSuppressed(again);
      }
      throw e;
    }
    afterEachWrite.run();
    finish(book, decision);
  }

  private void replaceFiles(List<FileChange> changes) throws IOException {
    for (FileChange change : changes) {
      if (!change.after().isEmpty()) {
        new LiveFile(change.realPath()).writeDraft(versions.read(change.after()));
        afterEachWrite.run();
      }
    }
    for (FileChange change : changes) {
      LiveFile file = new LiveFile(change.realPath());
      if (!file.hash().equals(change.before())) {
        throw SkilloptException.refused(
            "adoption_refused",
            change.realPath() + " was saved by another program just now; try again");
      }
      if (change.after().isEmpty()) {
        file.delete(change.newFolders());
      } else {
        file.publishDraft();
      }
      afterEachWrite.run();
    }
  }

  /** Settles a transaction that was cut short, if there is one. */
  public void recover() throws IOException {
    Optional<Decision> open = journal.read(root -> RuleJson.DECISION.read(root.get("event")));
    if (open.isEmpty()) {
      return;
    }
    RuleBook book = RuleBook.open(state);
    String what = open.get().isAdoption() ? "an adoption" : "a rollback";
    if (book.decisions().contains(open.get())) {
      finish(book, open.get());
      state.warn().accept(what + " was cut short, and has now been finished");
    } else {
      putBack(open.get());
      state.warn().accept(what + " was cut short; its files are back as they were");
    }
  }

  private void putBack(Decision decision) throws IOException {
    for (FileChange change : decision.files()) {
      new LiveFile(change.realPath()).discardDraft();
    }
    for (FileChange change : decision.files()) {
      LiveFile file = new LiveFile(change.realPath());
      Optional<byte[]> old = contentsToPutBack(change, file);
      if (old.isPresent()) {
        file.writeDraft(old.get());
        afterEachWrite.run();
        file.publishDraft();
      } else if (change.before().isEmpty() && List.of("", change.after()).contains(file.hash())) {
        file.delete(change.newFolders());
      }
      afterEachWrite.run();
    }
    further.apply(decision, false);
    Files.delete(journal.path());
  }

  /** Returns empty for a file that never changed, or that the user has made their own since. */
  private Optional<byte[]> contentsToPutBack(FileChange change, LiveFile file) throws IOException {
    String hash = file.hash();
    if (hash.equals(change.after())) {
      return change.before().isEmpty()
          ? Optional.empty()
          : Optional.of(versions.read(change.before()));
    }
    if (hash.equals(change.before()) || hash.isEmpty() || change.after().isEmpty()) {
      return Optional.empty();
    }
    Document current = Document.of(change.target(), Files.readAllBytes(file.path()));
    Document before = versions.document(change, change.before());
    Document after = versions.document(change, change.after());
    boolean untouched =
        current.blockHash().equals(before.blockHash())
            && !before.blockHash().equals(after.blockHash());
    return untouched ? Optional.empty() : versions.undone(change, current);
  }

  /** The change is committed, so a failure here is only a warning, and is tried again next time. */
  private void finish(RuleBook book, Decision decision) {
    try {
      acknowledge(decision);
      Files.delete(journal.path());
      afterEachWrite.run();
      versions.keepOnly(book.adoptions());
    } catch (IOException | SkilloptException e) {
      state
          .warn()
          .accept(
              "the files were changed, but a receipt or some tidying is still to come: "
                  + e.getMessage());
    }
  }

  private void acknowledge(Decision decision) throws IOException {
    try {
      companion.acknowledge(decision);
      afterEachWrite.run();
    } catch (SkilloptException e) {
      state.warn().accept("the files were changed, but no receipt was written: " + e.getMessage());
    }
  }
}
