package io.skillopt.internal.harvest;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.Step;
import io.skillopt.api.source.Warning;
import io.skillopt.internal.domain.NewSession;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.internal.store.Cursor;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One source's part in a harvest: the host's side of its {@link Harvest}. Thread-safe. */
final class SourceReader implements Harvest.Ledger {
  private final String source;
  private final boolean given;
  private final AtomicBoolean nameless = new AtomicBoolean();
  private final AtomicBoolean foundAny = new AtomicBoolean();
  private final Filters filters;
  private final Shortlist shortlist;
  private final @Nullable Cursor cursor;
  private final boolean automationYields;
  private final boolean withSteps;
  private final Set<String> settled = ConcurrentHashMap.newKeySet();
  private final Set<Path> warnedAbout = ConcurrentHashMap.newKeySet();
  private final List<Warning> warnings = Collections.synchronizedList(new ArrayList<>());
  private final Map<String, List<Step>> steps = new ConcurrentHashMap<>();
  private final AtomicInteger added = new AtomicInteger();

  SourceReader(
      String source,
      boolean given,
      Filters filters,
      Shortlist shortlist,
      @Nullable Cursor cursor,
      boolean automationYields,
      boolean withSteps) {
    this.withSteps = withSteps;
    this.source = source;
    this.given = given;
    this.filters = filters;
    this.shortlist = shortlist;
    this.cursor = cursor;
    this.automationYields = automationYields;
  }

  /** A store that cannot be read is a warning, so that it does not stop the other sources. */
  void run(SessionSource plugin, Workspace workspace) {
    Harvest.Builder harvest =
        Harvest.builder(this::add, this::warn)
            .since(filters.since())
            .projects(folder -> (given && folder.isEmpty()) || filters.wantsProject(folder))
            .more(() -> shortlist.wantsMoreThan(added.get()))
            .executor(workspace.executor())
            .ledger(this);
    if (withSteps) {
      StepCleaner cleaner = new StepCleaner(workspace);
      harvest.steps(
          (session, all) -> {
            if (filters.wants(session, given, true)) {
              steps.put(key(session), cleaner.clean(session, all));
            }
          });
    }
    try {
      plugin.harvest(harvest.build());
    } catch (InterruptedIOException e) {
      throw interrupted();
    } catch (IOException | UncheckedIOException e) {
      warn(
          Warning.of(
              "harvest.unreadable-store",
              workspace.home(),
              "the " + source + " history could not be read: " + e.getMessage()));
    }
    if (Thread.currentThread().isInterrupted()) {
      throw interrupted();
    }
    if (nameless.get() && !foundAny.get() && settled.isEmpty()) {
      warn(
          Warning.of(
              "harvest.no-project",
              workspace.home(),
              "sessions of "
                  + source
                  + " name no project, so they were left out; --scope all takes them"));
    }
  }

  private static SkilloptException interrupted() {
    Thread.currentThread().interrupt();
    return SkilloptException.failed(
        "interrupted", "interrupted while reading sessions; none was used up");
  }

  @Override
  public boolean wants(String stamp, Instant latest) {
    if (cursor != null) {
      String mark = Fingerprints.of(stamp);
      if (cursor.settledFiles(source).contains(mark)) {
        settled.add(mark);
        return false;
      }
    }
    return shortlist.hasRoomFor(latest);
  }

  @Override
  public void record(Path file, String stamp, List<SessionDigest> sessions) {
    String mark = Fingerprints.of(stamp);
    for (SessionDigest session : sessions) {
      offer(session, mark);
    }
    if ((!sessions.isEmpty() || !warnedAbout.contains(file))
        && sessions.stream().noneMatch(filters::holdsBack)) {
      settled.add(mark);
    }
  }

  /** Returns the marks of the files that have nothing more to give. */
  Set<String> settledFiles() {
    Set<String> files = new HashSet<>(settled);
    files.removeAll(shortlist.deferredFiles());
    return files;
  }

  List<Warning> warnings() {
    List<Warning> sorted = new ArrayList<>(warnings);
    sorted.sort(Comparator.comparing(Warning::toString));
    return sorted;
  }

  /** Returns the steps by their session's key. */
  Map<String, List<Step>> steps() {
    return steps;
  }

  private String key(SessionDigest raw) {
    return Fingerprints.of(
        raw.copiedFrom().isEmpty() ? source : raw.copiedFrom(), raw.project(), raw.id());
  }

  private void add(SessionDigest session) {
    if (offer(session, "")) {
      added.incrementAndGet();
    }
  }

  private void warn(Warning warning) {
    warnedAbout.add(warning.file());
    warnings.add(filters.redacted(warning));
  }

  /** Returns whether the session makes a full claim to a place. */
  private boolean offer(SessionDigest raw, String file) {
    Optional<SessionDigest> admitted = filters.admit(raw, given, withSteps);
    nameless.compareAndSet(false, admitted.isEmpty() && raw.project().isEmpty() && !given);
    foundAny.compareAndSet(false, admitted.isPresent());
    if (admitted.isEmpty()) {
      return false;
    }
    SessionDigest session = admitted.get();
    boolean imported = !raw.copiedFrom().isEmpty();
    String key = key(raw);
    List<String> marks = cursor == null ? List.of() : Fingerprints.ofTurns(session);
    int firstNew = cursor == null ? 0 : cursor.firstNewTurn(key, marks);
    if (firstNew == session.turns().size() || (imported && wasReadOtherwise(key, marks))) {
      return false;
    }
    boolean yielding = automationYields && session.isHeadless() && session.turns().size() == 1;
    NewSession fresh = new NewSession(source, session, firstNew);
    Candidate.Claim claim =
        cursor != null && fresh.isMarked()
            ? Candidate.Claim.MARKED
            : yielding ? Candidate.Claim.YIELDING : Candidate.Claim.ROUTINE;
    shortlist.offer(new Candidate(fresh, key, marks, file, claim, imported));
    return !yielding;
  }

  /** An importer renders turns in its own way, so marks that differ are those of the original. */
  private boolean wasReadOtherwise(String key, List<String> marks) {
    return cursor != null
        && !String.join(" ", marks).startsWith(cursor.turns().getOrDefault(key, ""));
  }
}
