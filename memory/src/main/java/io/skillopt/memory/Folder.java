package io.skillopt.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.SkilloptException;
import io.skillopt.support.AtomicFiles;
import io.skillopt.support.FileLocks;
import io.skillopt.support.store.StoreFileSystem;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A folder at or under the memory root. No read or write follows a link out of the root, and a file
 * is replaced in one step, so a reader needs no lock and a killed writer leaves the old text.
 */
record Folder(Path root, Path path) {
  private static final String UNFINISHED = ".unfinished.tmp";
  private static final long MAX_FILE_BYTES = 64L << 20;

  Folder child(String name) {
    return new Folder(root, resolve(name));
  }

  Path resolve(String name) {
    try {
      return path.resolve(name);
    } catch (InvalidPathException e) {
      throw SkilloptException.failed(
          "memory_file_name",
          "cannot name a file \"" + name + "\" in this locale; start Java with LC_ALL=C.UTF-8",
          e);
    }
  }

  /** Returns whether anything has this name, even a broken link. */
  boolean has(String name) {
    return Files.exists(resolve(name), LinkOption.NOFOLLOW_LINKS);
  }

  /** Returns the sorted names of what is here, but for links that are broken or leave the root. */
  List<String> names() throws IOException {
    if (!isStored() && !Files.isDirectory(path)) {
      return List.of();
    }
    List<Path> children;
    try (Stream<Path> listing = Files.list(confined(path))) {
      children = listing.sorted().toList();
    }
    List<String> names = new ArrayList<>();
    for (Path child : children) {
      if (isStored() || !Files.isSymbolicLink(child) || isInside(child)) {
        names.add(child.getFileName().toString());
      }
    }
    return names;
  }

  /** Returns a file's text with LF line ends, or empty text if there is no such file. */
  String read(String name) throws IOException {
    if (!isStored() && !has(name)) {
      return "";
    }
    Path file = confined(resolve(name));
    if (!isStored() && (!Files.isRegularFile(file) || Files.size(file) > MAX_FILE_BYTES)) {
      throw SkilloptException.refused(
          "memory_unreadable",
          file + " is no file, or is over 64 MB; move it out of the memory folder");
    }
    try {
      String text = Files.readString(file);
      return Body.withLineFeeds(text.startsWith("\uFEFF") ? text.substring(1) : text);
    } catch (NoSuchFileException e) {
      return "";
    } catch (CharacterCodingException e) {
      throw SkilloptException.failed(
          "memory_unreadable", file + " is not UTF-8 text; save it as UTF-8", e);
    }
  }

  /** Replaces a file, and has it on disk before returning. The caller holds the store's lock. */
  void write(String name, String text) throws IOException {
    create();
    Path file = !isStored() && has(name) ? confined(resolve(name)) : resolve(name);
    AtomicFiles.publish(
        file,
        file.resolveSibling(UNFINISHED),
        draft -> AtomicFiles.writePrivately(draft, text.getBytes(UTF_8)));
  }

  /** Deletes a file. The caller holds the store's lock. */
  void delete(String name) throws IOException {
    Files.deleteIfExists(confined(path).resolve(name));
  }

  void create() throws IOException {
    if (!isStored() && !path.equals(root)) {
      new Folder(root, Objects.requireNonNull(path.getParent())).create();
    }
    AtomicFiles.createDirectories(path);
    confined(path);
  }

  /** Does some work as the only writer under the root. */
  <T> T locked(FileLocks.Work<T, RuntimeException> work) throws IOException {
    return FileLocks.holding(root.resolve(".lock"), "memory_locked", work);
  }

  /** Returns what some work reads or, if a file is damaged, a stand-in. An outage still fails. */
  static <T> T unlessDamaged(FileLocks.Work<T, RuntimeException> work, T standIn)
      throws IOException {
    try {
      return work.run();
    } catch (SkilloptException e) {
      if (e.code().equals(StoreFileSystem.FAILED)) {
        throw e;
      }
      return standIn;
    }
  }

  /** A state store has no links to guard against, and each look into it is a round trip. */
  private boolean isStored() {
    return root.getFileSystem() instanceof StoreFileSystem;
  }

  private boolean isInside(Path file) throws IOException {
    return Files.exists(file) && file.toRealPath().startsWith(root.toRealPath());
  }

  private Path confined(Path file) throws IOException {
    if (isStored()) {
      return file;
    }
    if (!isInside(file)) {
      throw SkilloptException.refused(
          "memory_link",
          file + " is a link that does not end inside the memory folder; put the real one there");
    }
    return file.toRealPath();
  }
}
