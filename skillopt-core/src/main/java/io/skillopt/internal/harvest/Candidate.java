package io.skillopt.internal.harvest;

import io.skillopt.internal.domain.NewSession;
import java.time.Instant;
import java.util.List;

/**
 * A session that competes for a place under the cap. The best sorts first.
 *
 * @param key the mark of its source and id, which an imported copy shares with its original
 * @param marks the marks of its turns; empty without a cursor
 * @param file the mark of its file, or empty text
 * @param imported whether it is another agent's copy of the session
 */
record Candidate(
    NewSession fresh, String key, List<String> marks, String file, Claim claim, boolean imported)
    implements Comparable<Candidate> {

  /** How strong its claim to a place is, the strongest first. */
  enum Claim {
    /** The user rated a turn or refused a tool call. */
    MARKED,
    ROUTINE,
    /** One-shot automation. */
    YIELDING
  }

  Instant updated() {
    return fresh.session().updated();
  }

  /** Of two with the same key, the original counts before an imported copy, and then the later. */
  boolean replaces(Candidate other) {
    return imported == other.imported ? newestFirst(this, other) < 0 : other.imported;
  }

  @Override
  public int compareTo(Candidate other) {
    int order = claim.compareTo(other.claim);
    return order != 0 ? order : newestFirst(this, other);
  }

  static int newestFirst(Candidate a, Candidate b) {
    int order = b.updated().compareTo(a.updated());
    order = order != 0 ? order : a.fresh.session().id().compareTo(b.fresh.session().id());
    order = order != 0 ? order : a.key.compareTo(b.key);
    order =
        order != 0
            ? order
            : Integer.compare(b.fresh.session().turns().size(), a.fresh.session().turns().size());
    return order != 0 ? order : a.file.compareTo(b.file);
  }
}
