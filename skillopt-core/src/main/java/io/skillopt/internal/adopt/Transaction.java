package io.skillopt.internal.adopt;

import io.skillopt.api.SkilloptException;
import io.skillopt.internal.document.Document;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.io.StoredFile;
import io.skillopt.internal.stage.Event;
import io.skillopt.internal.stage.FileChange;
import io.skillopt.internal.stage.Ledger;
import io.skillopt.internal.stage.Receipts;
import io.skillopt.internal.stage.StagingArea;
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
 *   <li>each draft renamed over its file;
 *   <li>the ledger, with the journal's event in it: <b>this one rename is the commit</b>;
 *   <li>receipts and SOPs, which may be repeated; and the journal is deleted.
 * </ol>
 *
 * <p>Whoever next takes the lock and finds a journal asks the ledger. If the event is there, the
 * last step is repeated. If not, the files are put back, keeping any hand edits made in between.
 * Recovery may itself be cut short. A rollback is a transaction too.
 */
final class Transaction {
  private final Host host;
  private final Runnable afterEachWrite;
  private final Versions versions;
  private final StagingArea area;
  private final StoredFile journal;

  Transaction(Host host) {
    this(host, () -> {});
  }

  /** Lets a test stop the work between any two writes. */
  Transaction(Host host, Runnable afterEachWrite) {
    this.host = host;
    this.afterEachWrite = afterEachWrite;
    this.versions = Versions.of(host);
    this.area = StagingArea.of(host);
    this.journal = new StoredFile(Ledger.journal(host), "skillopt-journal", 1);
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

  /** Writes the event's files and saves the ledger with the event added, or does neither. */
  void commit(Ledger ledger, Event event) throws IOException {
    for (FileChange change : event.files()) {
      if (event.isAdoption() && !change.before().isEmpty()) {
        area.write(new Receipts(area).backup(event, change), versions.read(change.before()));
        afterEachWrite.run();
      }
      String before = versions.document(change, change.before()).blockHash();
      String after = versions.document(change, change.after()).blockHash();
      ledger.pending().replaceAll(rule -> rule.following(change.realPath(), before, after));
    }
    ledger.events().add(event);
    journal.write(Map.of("event", event.json()));
    afterEachWrite.run();
    try {
      replaceFiles(event.files());
      ledger.save();
    } catch (IOException | RuntimeException e) {
      try {
        putBack(event);
      } catch (IOException | RuntimeException again) {
        e.addSuppressed(again);
      }
      throw e;
    }
    afterEachWrite.run();
    finish(ledger, event);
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
  void recover() throws IOException {
    Optional<Event> open = journal.read(root -> Event.read(root.get("event")), host::warn);
    if (open.isEmpty()) {
      return;
    }
    Ledger ledger = Ledger.read(host);
    String what = open.get().isAdoption() ? "an adoption" : "a rollback";
    if (ledger.events().contains(open.get())) {
      finish(ledger, open.get());
      host.warn(what + " was cut short, and has now been finished");
    } else {
      putBack(open.get());
      host.warn(what + " was cut short; its files are back as they were");
    }
  }

  private void putBack(Event event) throws IOException {
    for (FileChange change : event.files()) {
      new LiveFile(change.realPath()).discardDraft();
    }
    for (FileChange change : event.files()) {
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
    boolean untouched =
        current.blockHash().equals(versions.document(change, change.before()).blockHash());
    return untouched ? Optional.empty() : versions.undone(change, current);
  }

  /** The change is committed, so a failure here is only a warning, and is tried again next time. */
  private void finish(Ledger ledger, Event event) throws IOException {
    try {
      Sops.follow(host, event);
      new Receipts(area).update(event);
      afterEachWrite.run();
    } catch (IOException e) {
      host.warn(
          "the files were changed, but a receipt or an SOP is still to be written: "
              + e.getMessage());
      return;
    } catch (SkilloptException e) {
      host.warn("the files were changed, but no receipt was written: " + e.getMessage());
    }
    Files.delete(journal.path());
    afterEachWrite.run();
    versions.keepOnly(ledger.adoptions());
  }
}
