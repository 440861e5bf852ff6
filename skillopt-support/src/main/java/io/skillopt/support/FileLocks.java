package io.skillopt.support;

import io.skillopt.api.SkilloptException;
import io.skillopt.support.store.StoreFileSystem;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Lets one holder at a time past a lock file, across threads and processes.
 *
 * <p>The operating system frees a file lock when its process dies, so nothing goes stale. But that
 * lock belongs to the whole process, and closing any channel to the file drops it. Threads
 * therefore queue first on the interned path, which is one object for every class loader in the
 * JVM.
 */
public final class FileLocks {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  /** What is done under a lock. */
  @FunctionalInterface
  public interface Work<T, E extends Exception> {
    T run() throws IOException, E;
  }

  private FileLocks() {}

  /**
   * Waits for the lock and does the work.
   *
   * @param code of the error when another process holds the lock for two minutes
   */
  @SuppressWarnings("try") // The lock is held, not used.
  public static <T, E extends Exception> T holding(Path lock, String code, Work<T, E> work)
      throws IOException, E {
    Path file =
        AtomicFiles.createDirectories(Objects.requireNonNull(lock.getParent()))
            .toRealPath()
            .resolve(lock.getFileName());
    if (file.getFileSystem() instanceof StoreFileSystem store) {
      try (Closeable held = await(() -> store.tryLock(file), file, code)) {
        return work.run();
      }
    }
    synchronized (file.toString().intern()) {
      try (FileChannel channel = open(file)) {
        await(() -> Optional.ofNullable(channel.tryLock()), file, code);
        return work.run();
      }
    }
  }

  /** Opens a lock file, creating it for its owner alone. */
  public static FileChannel open(Path file) throws IOException {
    return FileChannel.open(
        file,
        Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS),
        AtomicFiles.ownerOnly(file));
  }

  private static <L> L await(Work<Optional<L>, IOException> attempt, Path file, String code)
      throws IOException {
    long start = System.nanoTime();
    while (true) {
      Optional<L> lock = attempt.run();
      if (lock.isPresent()) {
        return lock.get();
      }
      if (System.nanoTime() - start > PATIENCE.toNanos()) {
        throw SkilloptException.failed(
            code, "another process has held " + file + " for two minutes; try again");
      }
      try {
        Thread.sleep(3);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("interrupted while waiting for " + file);
      }
    }
  }
}
