package io.skillopt.api.source;

import io.skillopt.api.SkilloptException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * One call of {@link Harvest#readFiles}. The calling thread works through the queue and helpers on
 * the executor join in if they get to run, so a busy or single-threaded executor cannot block it.
 * The latch counts files, not helpers: once it is open, no reader is running or will run.
 */
final class FileQueue {
  private static final int MOST_THREADS = 4;

  /** Allows for file systems that keep local time, and for clocks that disagree. */
  private static final Duration CLOCK_SLACK = Duration.ofDays(1);

  private record Entry(Path file, String stamp, Instant changed) implements Comparable<Entry> {
    @Override
    public int compareTo(Entry other) {
      int newestFirst = other.changed.compareTo(changed);
      return newestFirst != 0 ? newestFirst : file.compareTo(other.file);
    }
  }

  private final Harvest harvest;
  private final Harvest.Ledger ledger;
  private final Harvest.SessionReader reader;
  private final List<Entry> entries = new ArrayList<>();
  private final AtomicInteger taken = new AtomicInteger();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  FileQueue(Harvest harvest, Harvest.Ledger ledger, Harvest.SessionReader reader) {
    this.harvest = harvest;
    this.ledger = ledger;
    this.reader = reader;
  }

  void offer(Path file, Instant changedElsewhere) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      Instant modified = attributes.lastModifiedTime().toInstant();
      Instant changed =
          (modified.isAfter(changedElsewhere) ? modified : changedElsewhere).plus(CLOCK_SLACK);
      String stamp =
          file
              + "|"
              + attributes.size()
              + "|"
              + modified.toEpochMilli()
              + "|"
              + changedElsewhere.toEpochMilli();
      if (attributes.isRegularFile()
          && !changed.isBefore(harvest.since())
          && ledger.wants(stamp, changed)) {
        entries.add(new Entry(file, stamp, changed));
      }
    } catch (IOException e) {
      report(file, e);
    }
  }

  void readAll(Executor executor) throws IOException {
    Collections.sort(entries);
    CountDownLatch done = new CountDownLatch(entries.size());
    int threads = Math.min(Runtime.getRuntime().availableProcessors(), MOST_THREADS);
    try {
      for (int helper = 1; helper < Math.min(threads, entries.size()); helper++) {
        executor.execute(() -> work(done));
      }
    } catch (RejectedExecutionException noHelpers) {
      // The calling thread reads everything.
    }
    work(done);
    try {
      done.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      failure.compareAndSet(null, e);
    }
    Throwable thrown = failure.get();
    if (thrown instanceof RuntimeException unchecked) {
      throw unchecked;
    } else if (thrown instanceof Error error) {
      throw error;
    } else if (thrown != null) {
      throw new InterruptedIOException("the harvest was interrupted");
    }
  }

  private void work(CountDownLatch done) {
    for (int i = taken.getAndIncrement(); i < entries.size(); i = taken.getAndIncrement()) {
      Entry entry = entries.get(i);
      try {
        if (failure.get() == null
            && harvest.wantsMore()
            && ledger.wants(entry.stamp, entry.changed)) {
          read(entry);
        }
        if (Thread.currentThread().isInterrupted()) {
          failure.compareAndSet(null, new InterruptedException());
        }
      } catch (RuntimeException | Error e) {
        failure.compareAndSet(null, e);
      } finally {
        done.countDown();
      }
    }
  }

  private void read(Entry entry) {
    List<SessionDigest> sessions;
    try {
      sessions = reader.read(entry.file);
    } catch (SkilloptException e) {
      throw e;
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      report(entry.file, e);
      return;
    }
    ledger.record(entry.file, entry.stamp, sessions);
  }

  /** A foreign exception's message may quote the file, so only its type is told. */
  private void report(Path file, Throwable e) {
    if (e instanceof UnreadableSessionException unreadable) {
      harvest.warn(unreadable.asWarning(file));
    } else if (e instanceof OutOfMemoryError) {
      harvest.warn(Warning.of("harvest.too-large", file, "its text does not fit in the Java heap"));
    } else if (!(e instanceof NoSuchFileException) && !Thread.currentThread().isInterrupted()) {
      String cause =
          e instanceof AccessDeniedException ? "permission denied" : e.getClass().getSimpleName();
      harvest.warn(Warning.of("harvest.unreadable", file, "it could not be read: " + cause));
    }
  }
}
