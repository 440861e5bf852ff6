package io.skillopt.api.source;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One reading of a source. The questions are hints that save work: the host filters whatever is
 * added, so a source may ignore them all. Thread-safe.
 *
 * <p>A source of files is a listing and a translation:
 *
 * <pre>{@code
 * harvest.readFiles(harvest.list(root), file -> {
 *   try (JsonLines lines = harvest.lines(file, FIELDS)) {
 *     while (lines.next()) {
 *       ... lines.record().get("text").text() ...
 *     }
 *     return List.of(session.build());
 *   }
 * });
 * }</pre>
 */
public final class Harvest {
  private final Consumer<SessionDigest> sessions;
  private final Consumer<Warning> warnings;
  private final Instant since;
  private final Predicate<String> projects;
  private final BooleanSupplier more;
  private final Executor executor;
  private final Ledger ledger;
  private final @Nullable BiConsumer<SessionDigest, List<Step>> steps;

  /** Translates one file. It is called from several threads at once. */
  @FunctionalInterface
  public interface SessionReader {
    /**
     * Returns the file's sessions: usually one, or none if it is of no interest.
     *
     * @throws UnreadableSessionException to skip the file with a warning of the source's own
     */
    List<SessionDigest> read(Path file) throws IOException;
  }

  /** A host's memory of the files it has read. Sources never see it. It must be thread-safe. */
  @FunctionalInterface
  public interface Ledger {
    /** Takes the sessions of a file that was read to its end, in place of {@link Harvest#add}. */
    void record(Path file, String stamp, List<SessionDigest> sessions);

    /**
     * Returns whether a file is worth reading. It may be asked more than once.
     *
     * @param stamp differs between files, and whenever a file has changed
     * @param latest no activity in the file is later than this
     */
    default boolean wants(String stamp, Instant latest) {
      return true;
    }
  }

  private Harvest(Builder builder) {
    sessions = builder.sessions;
    warnings = builder.warnings;
    since = builder.since;
    projects = builder.projects;
    more = builder.more;
    executor = builder.executor;
    steps = builder.steps;
    ledger =
        builder.ledger != null ? builder.ledger : (file, stamp, read) -> read.forEach(this::add);
  }

  /** Starts a harvest that wants everything. Hosts and tests do this; sources receive one. */
  public static Builder builder(Consumer<SessionDigest> sessions, Consumer<Warning> warnings) {
    return new Builder(sessions, warnings);
  }

  /** Returns the time before which activity is of no interest. */
  public Instant since() {
    return since;
  }

  /** Returns whether sessions with this working folder are wanted. */
  public boolean wantsProject(String folder) {
    return projects.test(folder);
  }

  /** Returns whether to go on. */
  public boolean wantsMore() {
    return more.getAsBoolean();
  }

  /** Hands over a whole session, earlier turns included. */
  public void add(SessionDigest session) {
    sessions.accept(session);
  }

  /** Returns whether the user has switched steps on, and the host needs them now. */
  public boolean wantsSteps() {
    return steps != null;
  }

  /**
   * Hands over a session's steps, in order, besides the session itself. Unwanted ones are dropped.
   * A call with no result yet is no step: it may be the one that a {@link CallHook} is asked about.
   */
  public void addSteps(SessionDigest session, List<Step> all) {
    if (steps != null) {
      steps.accept(session, all);
    }
  }

  /** Reports something that was skipped. */
  public void warn(Warning warning) {
    warnings.accept(warning);
  }

  /**
   * Returns whether a store exists, and otherwise tells the user where the source looked.
   *
   * @param setting the key that points the source somewhere else
   */
  public boolean findsStore(Path store, String setting) {
    if (!Files.notExists(store)) {
      return true;
    }
    warn(
        Warning.of(
            Warning.NO_STORE, store, "no history here; set " + setting + " if it is elsewhere"));
    return false;
  }

  /** Lists a folder by name. What is not a folder is empty; an unreadable one is also reported. */
  public List<Path> list(Path folder) {
    List<Path> entries = new ArrayList<>();
    if (Files.isDirectory(folder)) {
      try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
        for (Path entry : stream) {
          entries.add(entry);
        }
      } catch (IOException | DirectoryIteratorException e) {
        warn(
            Warning.of(
                "harvest.unreadable",
                folder,
                "the folder could not be listed; check its permissions"));
      }
    }
    Collections.sort(entries);
    return entries;
  }

  /**
   * Reads files on several threads, newest first, and hands over their sessions. Files that are too
   * old, unchanged since the host last read them or beyond its limit are not opened. A file whose
   * reader throws becomes a warning, and is tried again next time.
   *
   * @throws java.io.InterruptedIOException if the thread is interrupted
   */
  public void readFiles(Collection<Path> files, SessionReader reader) throws IOException {
    readFiles(files, file -> Instant.EPOCH, reader);
  }

  /**
   * Like {@link #readFiles(Collection, SessionReader)}, for sessions that are partly kept outside
   * their file, as in a file of ratings or a database's write-ahead log.
   *
   * @param changedElsewhere when a file's outside part last changed, or {@link Instant#EPOCH}
   */
  public void readFiles(
      Collection<Path> files, Function<Path, Instant> changedElsewhere, SessionReader reader)
      throws IOException {
    FileQueue queue = new FileQueue(this, ledger, reader);
    for (Path file : files) {
      queue.offer(file, changedElsewhere.apply(file));
    }
    queue.readAll(executor);
  }

  /** Opens a file of JSON lines. The caller closes the result. */
  public JsonLines lines(Path file, JsonFields fields) throws IOException {
    if (Files.size(file) > JsonLines.MAX_FILE_BYTES) {
      throw JsonLines.fileTooLarge();
    }
    return lines(Files.newInputStream(file), fields);
  }

  /** Reads JSON lines from a stream, such as a decompressor. Closing the result closes it. */
  public JsonLines lines(InputStream in, JsonFields fields) {
    return new JsonLines(in, fields);
  }

  /** Builds a {@link Harvest}. */
  public static final class Builder {
    private final Consumer<SessionDigest> sessions;
    private final Consumer<Warning> warnings;
    private Instant since = Instant.EPOCH;
    private Predicate<String> projects = folder -> true;
    private BooleanSupplier more = () -> true;
    private Executor executor = Runnable::run;
    private @Nullable Ledger ledger;
    private @Nullable BiConsumer<SessionDigest, List<Step>> steps;

    private Builder(Consumer<SessionDigest> sessions, Consumer<Warning> warnings) {
      this.sessions = sessions;
      this.warnings = warnings;
    }

    /** Sets {@link Harvest#since()}. */
    public Builder since(Instant since) {
      this.since = since;
      return this;
    }

    /** Sets how {@link Harvest#wantsProject} is answered. */
    public Builder projects(Predicate<String> projects) {
      this.projects = projects;
      return this;
    }

    /** Sets how {@link Harvest#wantsMore} is answered. */
    public Builder more(BooleanSupplier more) {
      this.more = more;
      return this;
    }

    /** Lends threads to {@link Harvest#readFiles}; by default it uses the caller's alone. */
    public Builder executor(Executor executor) {
      this.executor = executor;
      return this;
    }

    /** Sets who decides which files are read; by default all are. */
    public Builder ledger(Ledger ledger) {
      this.ledger = ledger;
      return this;
    }

    /** Asks for steps, and sets who gets them. It must be thread-safe. */
    public Builder steps(BiConsumer<SessionDigest, List<Step>> steps) {
      this.steps = steps;
      return this;
    }

    /** Returns the harvest. */
    public Harvest build() {
      return new Harvest(this);
    }
  }
}
