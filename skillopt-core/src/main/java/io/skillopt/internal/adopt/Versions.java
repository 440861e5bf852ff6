package io.skillopt.internal.adopt;

import io.skillopt.api.SkilloptException;
import io.skillopt.internal.documents.Document;
import io.skillopt.internal.domain.Decision;
import io.skillopt.internal.domain.FileChange;
import io.skillopt.internal.store.StateFolder;
import io.skillopt.support.AtomicFiles;
import io.skillopt.support.Hashes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The contents of live files before and after each adoption, kept in the state folder under their
 * hashes. Rollback reads these, so cleaning the project or altering a backup there cannot harm it.
 */
record Versions(Path folder) {
  private static final String MISSING = "backup_missing";

  static Versions in(StateFolder state) {
    return new Versions(state.path().resolve("versions"));
  }

  /** Keeps some contents and returns their hash. */
  String keep(byte[] bytes) throws IOException {
    String hash = Hashes.sha256(bytes);
    AtomicFiles.write(folder.resolve(hash), bytes);
    return hash;
  }

  /** Returns the contents with this hash; none for empty text. */
  byte[] read(String hash) throws IOException {
    if (hash.isEmpty()) {
      return new byte[0];
    }
    Path file = folder.resolve(hash);
    byte[] bytes = Files.exists(file) ? Files.readAllBytes(file) : new byte[0];
    if (!Hashes.sha256(bytes).equals(hash)) {
      throw SkilloptException.failed(
          MISSING, file + " is missing or damaged; copy it from the staging folder's backup");
    }
    return bytes;
  }

  /**
   * Keeps an edited copy of a version, and returns its hash. One that is damaged cannot be edited,
   * so it is deleted.
   */
  String edited(FileChange change, String hash, UnaryOperator<Document> edit) throws IOException {
    try {
      return hash.isEmpty() ? hash : keep(edit.apply(document(change, hash)).bytes());
    } catch (SkilloptException e) {
      if (!e.code().equals(MISSING)) {
        throw e;
      }
      Files.deleteIfExists(folder.resolve(hash));
      return hash;
    }
  }

  /** Returns what a file holds once a change is taken back, or empty if it is to be removed. */
  Optional<byte[]> undone(FileChange change, Document current) throws IOException {
    if (Hashes.sha256(current.bytes()).equals(change.after()) || change.after().isEmpty()) {
      return change.before().isEmpty() ? Optional.empty() : Optional.of(read(change.before()));
    }
    return Optional.of(
        current.undo(document(change, change.before()), document(change, change.after())).bytes());
  }

  Document document(FileChange change, String hash) throws IOException {
    return Document.of(change.target(), read(hash));
  }

  /** Deletes all that these adoptions do not need. */
  void keepOnly(List<Decision> adoptions) throws IOException {
    Set<String> needed =
        adoptions.stream()
            .flatMap(decision -> decision.files().stream())
            .flatMap(change -> Stream.of(change.before(), change.after()))
            .collect(Collectors.toSet());
    try (Stream<Path> files = Files.list(AtomicFiles.createDirectories(folder))) {
      for (Path file : files.filter(it -> !needed.contains(StagingArea.name(it))).toList()) {
        Files.delete(file);
      }
    }
  }
}
