package io.skillopt.internal.store;

import io.skillopt.support.AtomicFiles;
import io.skillopt.support.FileLocks;
import io.skillopt.support.store.StoreFileSystem;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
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
 * locks, and never opens the second.
 */
public final class ProjectLock implements AutoCloseable {
  private static final String HOLDER = "holder.pid";
  private static final Duration CLOCK_SLACK = Duration.ofSeconds(5);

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
      if (!lock.take(state.path())) {
        lock.close();
        return Optional.empty();
      }
      Path holder = state.path().resolve(HOLDER);
      AtomicFiles.write(holder, Long.toString(ProcessHandle.current().pid()));
      lock.held.push(() -> Files.deleteIfExists(holder));
      return Optional.of(lock);
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  /**
   * Returns whether a run is at work, for {@code status}. Trying the lock could turn away a run
   * that is just starting, so this asks whether the process that last took it is still alive.
   */
  public static boolean isHeld(StateFolder state) {
    Path holder = state.path().resolve(HOLDER);
    try {
      Instant taken = Files.getLastModifiedTime(holder).toInstant().plus(CLOCK_SLACK);
      return ProcessHandle.of(Long.parseLong(Files.readString(holder)))
          .flatMap(process -> process.info().startInstant())
          .filter(taken::isAfter)
          .isPresent();
    } catch (IOException | NumberFormatException e) {
      return false;
    }
  }

  private boolean take(Path stateDir) throws IOException {
    AtomicFiles.createDirectories(stateDir);
    for (String name : List.of("thread.lock", "process.lock")) {
      FileChannel channel = FileLocks.open(stateDir.resolve(name));
      held.push(channel);
      try {
        if (channel.tryLock() == null) {
          return false;
        }
      } catch (OverlappingFileLockException e) {
        return false;
      }
    }
    return true;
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
