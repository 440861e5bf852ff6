package io.skillopt.internal.harvest;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The best sessions so far, no more than the cap, so memory does not grow with the history.
 * Thread-safe.
 */
final class Shortlist {
  private final int cap;
  private final TreeSet<Candidate> best = new TreeSet<>();
  private final Map<String, Candidate> byKey = new HashMap<>();
  private final Set<String> deferredFiles = new HashSet<>();
  private boolean capped;

  Shortlist(int cap) {
    this.cap = cap;
  }

  /** Of two copies of one session, the later counts. */
  synchronized void offer(Candidate candidate) {
    Candidate copy = byKey.get(candidate.key());
    if (copy != null) {
      if (Candidate.newestFirst(copy, candidate) <= 0) {
        return;
      }
      best.remove(copy);
    }
    byKey.put(candidate.key(), candidate);
    best.add(candidate);
    if (best.size() > cap) {
      Candidate worst = best.last();
      best.remove(worst);
      byKey.remove(worst.key());
      deferredFiles.add(worst.file());
      capped = true;
    }
  }

  /** Returns whether a session that was last active at this time could still get a place. */
  synchronized boolean hasRoomFor(Instant updated) {
    boolean room =
        best.size() < cap || best.last().yielding() || !updated.isBefore(best.last().updated());
    capped |= !room;
    return room;
  }

  /** Returns whether a source that has added this many sessions, newest first, should go on. */
  synchronized boolean wantsMoreThan(int added) {
    capped |= added >= cap;
    return added < cap;
  }

  synchronized boolean isCapped() {
    return capped;
  }

  synchronized Set<String> deferredFiles() {
    return Set.copyOf(deferredFiles);
  }

  synchronized List<Candidate> newestFirst() {
    List<Candidate> all = new ArrayList<>(best);
    all.sort(Candidate::newestFirst);
    return all;
  }
}
