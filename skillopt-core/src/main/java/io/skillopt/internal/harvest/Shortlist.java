package io.skillopt.internal.harvest;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The best sessions so far, no more than the cap, so memory does not grow with the history. A night
 * keeps the oldest as well as the newest, so that new sessions never push a backlog back.
 * Thread-safe.
 */
final class Shortlist {
  private final int cap;
  private final boolean bothEnds;
  private final List<Candidate> best = new ArrayList<>();
  private final Map<String, Candidate> byKey = new HashMap<>();
  private final Set<String> deferredFiles = new HashSet<>();
  private boolean capped;

  Shortlist(int cap, boolean bothEnds) {
    this.cap = cap;
    this.bothEnds = bothEnds;
  }

  /** Of two copies of one session, only one counts. */
  synchronized void offer(Candidate candidate) {
    Candidate copy = byKey.get(candidate.key());
    if (copy != null) {
      if (!candidate.replaces(copy)) {
        return;
      }
      best.remove(Collections.binarySearch(best, copy));
    }
    byKey.put(candidate.key(), candidate);
    best.add(-1 - Collections.binarySearch(best, candidate), candidate);
    if (best.size() > cap) {
      Candidate worst = best.remove(bothEnds ? middleOfWeakest() : cap);
      byKey.remove(worst.key());
      deferredFiles.add(worst.file());
      capped = true;
    }
  }

  private int middleOfWeakest() {
    int first = cap;
    while (first > 0 && best.get(first - 1).claim() == best.get(cap).claim()) {
      first--;
    }
    return (first + cap + 1) / 2;
  }

  /** Returns whether a session that was last active at this time could still get a place. */
  synchronized boolean hasRoomFor(Instant updated) {
    boolean room =
        bothEnds
            || best.size() < cap
            || best.get(cap - 1).claim() == Candidate.Claim.YIELDING
            || !updated.isBefore(best.get(cap - 1).updated());
    capped |= !room;
    return room;
  }

  /** Returns whether a source that has added this many sessions, newest first, should go on. */
  synchronized boolean wantsMoreThan(int added) {
    boolean more = bothEnds || added < cap;
    capped |= !more;
    return more;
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
