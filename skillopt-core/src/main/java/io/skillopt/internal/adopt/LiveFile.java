package io.skillopt.internal.adopt;

import io.skillopt.support.AtomicFiles;
import io.skillopt.support.Hashes;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;

/**
 * A user's file, by its real path, so that a link to it stays a link. It is replaced in two steps:
 * a draft is written beside it, which is where a full disk shows, and then renamed over it.
 */
record LiveFile(Path path) {

  /** Returns the hash of its contents, or empty text if there is no such file. */
  String hash() throws IOException {
    return Files.exists(path) ? Hashes.sha256(Files.readAllBytes(path)) : "";
  }

  int missingFolders() {
    int missing = 0;
    for (Path folder = path.getParent();
        folder != null && !Files.exists(folder);
        folder = folder.getParent()) {
      missing++;
    }
    return missing;
  }

  void writeDraft(byte[] bytes) throws IOException {
    Files.createDirectories(Objects.requireNonNull(path.getParent()));
    discardDraft();
    AtomicFiles.draft(path, draft(), bytes);
  }

  void publishDraft() throws IOException {
    Files.move(draft(), path, StandardCopyOption.ATOMIC_MOVE);
  }

  void discardDraft() throws IOException {
    if (Files.exists(draft(), LinkOption.NOFOLLOW_LINKS)) {
      Files.delete(draft());
    }
  }

  /** Deletes it, and as many of its parent folders as are empty, up to the given number. */
  void delete(int folders) throws IOException {
    Path next = path;
    try {
      for (int i = 0; i <= folders && next != null; i++, next = next.getParent()) {
        Files.deleteIfExists(next);
      }
    } catch (DirectoryNotEmptyException e) {
      // The user has put something else there since.
    }
  }

  private Path draft() {
    return path.resolveSibling("." + path.getFileName() + ".skillopt-draft");
  }
}
