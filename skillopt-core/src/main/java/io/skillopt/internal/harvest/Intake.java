package io.skillopt.internal.harvest;

import io.skillopt.api.source.Step;
import io.skillopt.api.source.Warning;
import io.skillopt.internal.domain.NewSession;
import io.skillopt.internal.domain.SessionSteps;
import io.skillopt.internal.store.Cursor;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** What one harvest found. It uses up nothing until it is committed. */
public final class Intake {
  private final List<Candidate> taken;
  private final List<Warning> skipped;
  private final Map<String, List<Step>> steps;
  private final boolean capped;
  private final @Nullable Cursor cursor;
  private final Map<String, Set<String>> settledFiles;

  Intake(
      List<Candidate> taken,
      List<Warning> skipped,
      boolean capped,
      @Nullable Cursor cursor,
      Map<String, Set<String>> settledFiles,
      Map<String, List<Step>> steps) {
    this.steps = steps;
    this.taken = List.copyOf(taken);
    this.skipped = List.copyOf(skipped);
    this.capped = capped;
    this.cursor = cursor;
    this.settledFiles = settledFiles;
  }

  public static Intake none() {
    return new Intake(List.of(), List.of(), false, null, Map.of(), Map.of());
  }

  /** Returns the sessions, newest first. */
  public List<NewSession> sessions() {
    return taken.stream().map(Candidate::fresh).toList();
  }

  /**
   * Returns the steps of each of {@link #sessions()}, which has none unless they were asked for.
   */
  public List<SessionSteps> steps() {
    return taken.stream()
        .map(
            each ->
                new SessionSteps(
                    each.fresh().source(),
                    each.fresh().session().id(),
                    each.updated(),
                    steps.getOrDefault(each.key(), List.of())))
        .toList();
  }

  public List<Warning> skipped() {
    return skipped;
  }

  /** Returns whether the cap may have left sessions for a later night. */
  public boolean isCapped() {
    return capped;
  }

  /**
   * Saves where the project's history begins, and nothing else. A night calls this before work that
   * may fail, so that its oldest sessions are still in the window when it is tried again.
   */
  public void keepWindow() throws IOException {
    if (cursor != null) {
      cursor.save();
    }
  }

  /**
   * Remembers what was read. Call it only once what was learned from it is saved.
   *
   * @param turnsRead how many of a session's turns are done with; the others come again
   */
  public void commit(ToIntFunction<NewSession> turnsRead) throws IOException {
    if (cursor == null) {
      return;
    }
    Map<String, List<String>> turns = new HashMap<>();
    Map<String, Set<String>> files = new HashMap<>();
    settledFiles.forEach((source, marks) -> files.put(source, new HashSet<>(marks)));
    for (Candidate candidate : taken) {
      int read = turnsRead.applyAsInt(candidate.fresh());
      if (read > candidate.fresh().firstNewTurn()) {
        turns.put(candidate.key(), candidate.marks().subList(0, read));
      }
      if (read < candidate.marks().size()) {
        files.values().forEach(marks -> marks.remove(candidate.file()));
      }
    }
    cursor.plus(files, turns).save();
  }
}
