package io.skillopt.internal.mine;

import io.skillopt.api.source.SessionDigest;
import io.skillopt.internal.domain.Correction;
import io.skillopt.internal.domain.HashSplit;
import io.skillopt.internal.domain.PastRequest;
import io.skillopt.internal.domain.Side;
import io.skillopt.internal.store.RequestArchive;
import io.skillopt.support.text.Neighbours;
import io.skillopt.support.text.Similarity;
import io.skillopt.support.text.TermSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Files sessions' requests in the archive. A near-duplicate of a known request adds its session and
 * its corrections to that request, so two of them can never count as two pieces of evidence.
 *
 * <p>A request takes its session's side of the split, but the first that is corrected with a lesson
 * trains, and the second is held out.
 */
final class RequestFiler {
  private final RequestArchive archive;
  private final HashSplit split;
  private final Neighbours<PastRequest> twins = new Neighbours<>(Similarity.NEAR_DUPLICATE);
  private final Map<String, Set<String>> sessionsByLesson = new HashMap<>();

  /** A request that is ready to be filed. Making one needs no archive, so any thread can. */
  record Draft(Exchange exchange, PastRequest entry, TermSet identity) {
    static Draft of(SessionDigest session, Exchange exchange) {
      PastRequest entry =
          new PastRequest(
              exchange.task(session), PastRequest.Origin.MINED, session.id(), exchange.time);
      return new Draft(exchange, entry, entry.identity());
    }
  }

  RequestFiler(RequestArchive archive, HashSplit split) {
    this.archive = archive;
    this.split = split;
    for (PastRequest entry : archive.entries()) {
      twins.add(entry.identity(), entry);
      entry.corrections().stream().filter(Correction::isStanding).forEach(this::count);
    }
  }

  /** Files one session's requests, each correction with the lesson that it is given. */
  void file(String session, List<Draft> drafts, UnaryOperator<Correction> withLesson) {
    Side side = split.side(session);
    for (Draft draft : drafts) {
      PastRequest fresh = draft.entry();
      Optional<PastRequest> same = archive.find(fresh.id());
      same.ifPresent(known -> known.update(fresh.task()));
      PastRequest entry =
          same.or(() -> twins.nearest(draft.identity()).filter(archive::holds)).orElse(fresh);
      if (entry == fresh) {
        fresh.place(side);
        archive.add(fresh);
        twins.add(fresh.identity(), fresh);
      }
      entry.recurIn(session);
      entry.went(draft.exchange().outcome);
      for (Correction said : draft.exchange().corrections) {
        Correction correction = withLesson.apply(said);
        int place = correction.isStanding() ? count(correction) : 0;
        if (place == 1) {
          entry.place(Side.TRAIN);
        } else if (place == 2 && !entry.teaches() && split.val() > 0) {
          entry.place(Side.VAL);
        }
        entry.correct(correction);
      }
    }
  }

  /** Returns which session of its lesson a correction is from, counting from 1. */
  private int count(Correction correction) {
    Set<String> sessions =
        sessionsByLesson.computeIfAbsent(correction.lesson(), id -> new LinkedHashSet<>());
    sessions.add(correction.session());
    return 1
        + (int)
            sessions.stream()
                .takeWhile(other -> !other.equals(correction.session()))
                .limit(2)
                .count();
  }
}
