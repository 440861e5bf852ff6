package io.skillopt.internal.mine;

import io.skillopt.internal.domain.Correction;
import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.PastRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Gives each correction the id of the lesson that it repeats, or a new one. */
final class CorrectionGroups {
  private static final int WORDINGS = 6;
  private static final int HOLDERS = 40;

  private record Wording(String lesson, Stance stance) {}

  private final Map<String, String> byInstruction = new HashMap<>();
  private final Map<String, List<Stance>> wordings = new HashMap<>();
  private final Map<String, List<Wording>> byTerm = new HashMap<>();

  CorrectionGroups(List<PastRequest> known) {
    for (PastRequest entry : known) {
      for (Correction correction : entry.corrections()) {
        if (correction.isStanding()
            && byInstruction.putIfAbsent(correction.instruction(), correction.lesson()) == null
            && hasRoom(correction.lesson())) {
          enter(correction.lesson(), Stance.of(correction.instruction()));
        }
      }
    }
  }

  Correction file(Correction correction) {
    return correction.kind() == Correction.Kind.ONE_OFF
        ? correction
        : correction.inLesson(
            byInstruction.computeIfAbsent(correction.instruction(), this::lessonOf));
  }

  private String lessonOf(String instruction) {
    Stance stance = Stance.of(instruction);
    String lesson = Lesson.idFor(instruction);
    double best = 0;
    Set<String> terms = new TreeSet<>(stance.terms());

    for (String term : terms) {
      List<Wording> holders = byTerm.getOrDefault(term, List.of());
      for (Wording known : holders.subList(Math.max(0, holders.size() - HOLDERS), holders.size())) {
        double agreement = stance.agreement(known.stance());
        if (agreement > best && !contradicts(stance, known.lesson())) {
          best = agreement;
          lesson = known.lesson();
        }
      }
    }
    if (hasRoom(lesson)) {
      enter(lesson, stance);
    }
    return lesson;
  }

  private boolean contradicts(Stance stance, String lesson) {
    return wordings.getOrDefault(lesson, List.of()).stream().anyMatch(stance::clashes);
  }

  private boolean hasRoom(String lesson) {
    return wordings.getOrDefault(lesson, List.of()).size() < WORDINGS;
  }

  private void enter(String lesson, Stance stance) {
    wordings.computeIfAbsent(lesson, id -> new ArrayList<>()).add(stance);
    for (String term : stance.terms()) {
      byTerm.computeIfAbsent(term, t -> new ArrayList<>()).add(new Wording(lesson, stance));
    }
  }
}
