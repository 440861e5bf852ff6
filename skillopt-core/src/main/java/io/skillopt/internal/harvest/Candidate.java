package io.skillopt.internal.harvest;

import java.time.Instant;
import java.util.List;

/**
 * A session that competes for a place under the cap. The best sorts first.
 *
 * @param key the mark of its source and id
 * @param marks the marks of its turns; empty without a cursor
 * @param file the mark of its file, or empty text
 * @param yielding whether it gives way to all others, as one-shot automation does
 */
record Candidate(Fresh fresh, String key, List<String> marks, String file, boolean yielding)
    implements Comparable<Candidate> {

  Instant updated() {
    return fresh.session().updated();
  }

  @Override
  public int compareTo(Candidate other) {
    int order = Boolean.compare(yielding, other.yielding);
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
