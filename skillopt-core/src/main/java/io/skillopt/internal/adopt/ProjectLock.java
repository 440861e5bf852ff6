package io.skillopt.internal.adopt;

import io.skillopt.api.SkilloptException;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.io.PrivateFiles;
import io.skillopt.internal.stage.Ledger;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;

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

  /**
   * Takes the lock, and finishes or undoes an adoption that was cut short.
   *
   * @throws SkilloptException if another run holds it
   */
  public static ProjectLock acquire(Host host) throws IOException {
    ProjectLock lock = new ProjectLock();
    try {
      if (!lock.take(host.stateDir())) {
        throw SkilloptException.failed(
            "already_running",
            "another skillopt is already running on "
                + host.context().project()
                + " and holds its lock; try again when it has finished");
      }
      new Transaction(host).recover();
      Path holder = host.stateDir().resolve(HOLDER);
      PrivateFiles.write(holder, Long.toString(ProcessHandle.current().pid()));
      lock.held.push(() -> Files.deleteIfExists(holder));
      return lock;
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  /**
   * Returns whether a run is at work, for {@code status}. Trying the lock could turn away a run
   * that is just starting, so this asks whether the process that last took it is still alive.
   */
  public static boolean isHeld(Host host) {
    Path holder = host.stateDir().resolve(HOLDER);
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

  /** Lets a command that only reads settle an adoption that was cut short, if no run is at work. */
  static void settle(Host host) throws IOException {
    if (Files.exists(Ledger.journal(host))) {
      try (ProjectLock lock = new ProjectLock()) {
        if (lock.take(host.stateDir())) {
          new Transaction(host).recover();
        }
      }
    }
  }

  private boolean take(Path stateDir) throws IOException {
    PrivateFiles.createDirectories(stateDir);
    for (String name : List.of("thread.lock", "process.lock")) {
      Path file = stateDir.resolve(name);
      Set<StandardOpenOption> options = Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      FileChannel channel = FileChannel.open(file, options, ownerOnly(file));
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

  static FileAttribute<?>[] ownerOnly(Path file) {
    return file.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
        }
        : new FileAttribute<?>[0];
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
