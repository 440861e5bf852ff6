package io.skillopt.internal.mine;

import io.skillopt.api.source.SessionDigest;
import io.skillopt.internal.archive.Archive;
import io.skillopt.internal.archive.Entry;
import io.skillopt.internal.archive.Side;
import io.skillopt.internal.model.Task;
import io.skillopt.internal.split.HashSplit;
import io.skillopt.internal.split.Placement;
import io.skillopt.internal.text.Bag;
import io.skillopt.internal.text.Neighbours;
import io.skillopt.internal.text.Similarity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Files sessions' requests in the archive. A near-duplicate of a known request adds its session and
 * its corrections to that request, so two of them can never be on different sides of the split.
 */
final class Filing {
  private static final double SAME_THEME = 0.4;

  /** A request that is ready to be filed. Making one needs no archive, so any thread can. */
  record Draft(Exchange exchange, Entry entry, Bag identity) {
    static Draft of(SessionDigest session, Exchange exchange) {
      Entry entry =
          new Entry(exchange.task(session), Entry.Origin.MINED, session.id(), exchange.time);
      return new Draft(exchange, entry, entry.identity());
    }
  }

  private final Archive archive;
  private final Lessons lessons;
  private final Placement placement;
  private final Neighbours<Entry> twins = new Neighbours<>(Similarity.NEAR_DUPLICATE);
  private final Neighbours<String> themes = new Neighbours<>(SAME_THEME);

  Filing(Archive archive, HashSplit split) {
    this.archive = archive;
    List<Entry> known = archive.entries();
    lessons = new Lessons(known);
    placement = new Placement(split, known);
    for (Entry entry : known) {
      twins.add(entry.identity(), entry);
      if (entry.theme().equals(entry.id())) {
        themes.add(entry.identity(), entry.id());
      }
    }
  }

  void file(SessionDigest session, List<Draft> drafts) {
    List<Entry> added = new ArrayList<>();
    List<Entry> changed = new ArrayList<>();
    Optional<Side> twinSide = Optional.empty();
    for (Draft draft : drafts) {
      Exchange exchange = draft.exchange();
      Entry fresh = draft.entry();
      Task task = fresh.task();
      Optional<Entry> same = archive.find(task.id());
      same.ifPresent(known -> known.update(task));
      Entry entry =
          same.or(() -> twins.nearest(draft.identity()).filter(archive::holds)).orElse(fresh);
      if (entry == fresh) {
        add(fresh);
        added.add(fresh);
      } else if (!added.contains(entry)) {
        twinSide = twinSide.or(() -> Optional.of(entry.side()));
        changed.add(entry);
        if (same.isEmpty() && entry.corrections().isEmpty() && !exchange.corrections.isEmpty()) {
          // The wording and the answer that the user corrected tell most.
          entry.update(task);
        }
      }
      entry.recurIn(session.id());
      entry.went(exchange.outcome);
      exchange.corrections.forEach(correction -> entry.correct(lessons.file(correction)));
      if (!entry.hasOwnCriterion()) {
        entry.judgeBy(task.criterion());
      }
    }
    placement.place(session.id(), added, changed, twinSide);
  }

  private void add(Entry entry) {
    archive.add(entry);
    twins.add(entry.identity(), entry);
    themes
        .nearest(entry.identity())
        .ifPresentOrElse(entry::joinTheme, () -> themes.add(entry.identity(), entry.id()));
  }
}
