package io.skillopt.internal.store;

import io.skillopt.support.FileLocks;
import io.skillopt.support.store.StoreFileSystem;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/**
 * Lets one night or adoption at a time work on a project. The operating system holds the lock, so
 * it ends with its process and is never stale.
 *
 * <p>There are two lock files because POSIX drops a process's lock when it closes any handle on the
 * file. A second caller in the same JVM is turned away at the first file, by the JVM's own table of
 * locks, and never opens the second. A third is held only while those two are tried, so that
 * looking whether a run is at work never turns away one that is starting.
 */
public final class ProjectLock implements AutoCloseable {
  private static final String TURN = "turn.lock";

  private final Deque<Closeable> held = new ArrayDeque<>();

  private ProjectLock() {}

  /** Takes the lock, unless another run holds it. */
  public static Optional<ProjectLock> tryTake(StateFolder state) throws IOException {
    ProjectLock lock = new ProjectLock();
    if (state.path().getFileSystem() instanceof StoreFileSystem store) {
      return store
          .tryLock(state.path())
          .map(
              taken -> {
                lock.held.push(taken);
                return lock;
              });
    }
    try {
      return inTurn(state, () -> lock.take(state.path())) ? Optional.of(lock) : Optional.empty();
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  /** Returns whether a run is at work, on any machine that shares the state. */
  public static boolean isHeld(StateFolder state) throws IOException {
    if (state.path().getFileSystem() instanceof StoreFileSystem store) {
      return store.isLocked(state.path());
    }
    return Files.isWritable(state.path().resolve(TURN))
        && inTurn(
            state,
            () -> {
              try (ProjectLock lock = new ProjectLock()) {
                return !lock.take(state.path());
              }
            });
  }

  private static boolean inTurn(StateFolder state, FileLocks.Work<Boolean, IOException> work)
      throws IOException {
    return FileLocks.holding(state.path().resolve(TURN), "already_running", work);
  }

  /** Takes both files, or neither. */
  private boolean take(Path stateDir) throws IOException {
    for (String name : List.of("thread.lock", "process.lock")) {
      FileChannel channel = FileLocks.open(stateDir.resolve(name));
      held.push(channel);
      if (!tryLock(channel)) {
        close();
        return false;
      }
    }
    return true;
  }

  private static boolean tryLock(FileChannel channel) throws IOException {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException e) {
      return false;
    }
  }

  @Override
  public void close() throws IOException {
    Closeable last = held.poll();
    if (last != null) {
      try {
        last.close();
      } finally {
        close();
      }
    }
  }
}
