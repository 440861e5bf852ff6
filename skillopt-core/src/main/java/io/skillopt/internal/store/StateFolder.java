package io.skillopt.internal.store;

import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * The folder that holds a project's state, or a user's. It may not exist yet.
 *
 * @param documents where the paths that its files name lead
 * @param warn is told of a file that was damaged
 */
public record StateFolder(Path path, FileSystem documents, Consumer<String> warn) {
  public StateFolder(Path path, Consumer<String> warn) {
    this(path, path.getFileSystem(), warn);
  }

  /** Returns a file that can be made again, and so is set aside if it is damaged. */
  public StoredFile file(String name, String format, int version) {
    return new StoredFile(path.resolve(name), format, version, false, this);
  }

  /** Returns a file that must not be lost, and so has a spare copy. */
  public StoredFile preciousFile(String name, String format, int version) {
    return new StoredFile(path.resolve(name), format, version, true, this);
  }

  /** Returns where nights on a simulated model keep theirs, so that they use nothing up. */
  public StateFolder simulated() {
    return new StateFolder(path.resolve("simulated"), documents, warn);
  }

  /** Returns the file of cached replies. */
  public Path calls() {
    return path.resolve("calls.jsonl");
  }

  /** Returns the file that exists only while live files are being changed. */
  public StoredFile journal() {
    return file("journal.json", "skillopt-journal", 1);
  }
}
