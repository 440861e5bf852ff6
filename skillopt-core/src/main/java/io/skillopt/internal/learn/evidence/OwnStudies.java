package io.skillopt.internal.learn.evidence;

import io.skillopt.internal.domain.PastRequest;
import io.skillopt.internal.domain.Side;
import io.skillopt.internal.domain.Study;
import io.skillopt.internal.domain.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The studies of tasks that bring their own criteria. */
final class OwnStudies {
  static final String ID = "tasks";

  private OwnStudies() {}

  /** Returns the study of them all, and with fan-out one more for each skill that they used. */
  static List<Study> of(List<PastRequest> entries, boolean fanOut) {
    if (entries.isEmpty()) {
      return List.of();
    }
    List<Study> studies = new ArrayList<>(List.of(study(ID, "", entries)));
    Map<String, List<PastRequest>> bySkill = new TreeMap<>();
    for (PastRequest entry : entries) {
      if (fanOut && !entry.task().skillHint().isEmpty()) {
        bySkill.computeIfAbsent(entry.task().skillHint(), skill -> new ArrayList<>()).add(entry);
      }
    }
    bySkill.forEach((skill, group) -> studies.add(study(ID + "@" + skill, skill, group)));
    return studies;
  }

  /** Leaves out a held-out task that repeats another word for word: it would prove nothing. */
  static List<PastRequest> withoutRepeats(List<PastRequest> entries, Consumer<String> warn) {
    Map<List<String>, PastRequest> first = new HashMap<>();
    Set<PastRequest> repeats = new HashSet<>();
    for (PastRequest entry :
        entries.stream().sorted(Comparator.comparing(PastRequest::side)).toList()) {
      Task task = entry.task();
      PastRequest twin =
          first.putIfAbsent(List.of(task.intent().strip(), task.context(), task.system()), entry);
      if (twin != null
          && entry.side() != Side.TRAIN
          && (twin.side() != entry.side() || twin.task().criterion().equals(task.criterion()))) {
        repeats.add(entry);
        warn.accept(
            "task %s repeats task %s word for word, so it is no evidence and is left out"
                .formatted(entry.id(), twin.id()));
      }
    }
    return entries.stream().filter(entry -> !repeats.contains(entry)).toList();
  }

  private static Study study(String id, String skill, List<PastRequest> entries) {
    List<Task> train = new ArrayList<>();
    List<Study.HeldOut> heldOut = new ArrayList<>();
    List<Task> test = new ArrayList<>();
    for (PastRequest entry : entries) {
      if (entry.side() == Side.TRAIN || entry.isShown()) {
        train.add(entry.task());
      } else if (entry.side() == Side.VAL) {
        heldOut.add(new Study.HeldOut(entry.task(), Study.Role.DIRECT));
      } else {
        test.add(entry.task());
      }
    }
    return new Study(id, "", false, List.of(), skill, train, heldOut, test, List.of());
  }
}
