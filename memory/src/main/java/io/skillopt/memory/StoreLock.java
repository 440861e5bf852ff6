package io.skillopt.memory;

import io.skillopt.api.SkilloptException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Set;

/**
 * Lets one writer at a time into a memory folder, across threads and processes.
 *
 * <p>The operating system frees a file lock when its process dies, so nothing goes stale. But that
 * lock belongs to the whole process, and closing any channel to the file drops it. Threads
 * therefore queue first on the interned path, which is one object for every store and class loader
 * in the JVM.
 */
final class StoreLock {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  interface Work<T> {
    T run() throws IOException;
  }

  private StoreLock() {}

  static <T> T holding(Folder root, Work<T> work) throws IOException {
    root.create();
    Path file = root.path().toRealPath().resolve(".lock");
    synchronized (file.toString().intern()) {
      try (FileChannel channel =
          FileChannel.open(
              file,
              Set.of(
                  StandardOpenOption.CREATE, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS),
              root.ownerOnly("rw-------"))) {
        acquire(channel, file);
        return work.run();
      }
    }
  }

  private static void acquire(FileChannel channel, Path file) throws IOException {
    long start = System.nanoTime();
    while (channel.tryLock() == null) {
      if (System.nanoTime() - start > PATIENCE.toNanos()) {
        throw SkilloptException.failed(
            "memory_locked", "another process has held " + file + " for two minutes; try again");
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
