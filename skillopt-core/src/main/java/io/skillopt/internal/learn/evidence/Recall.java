package io.skillopt.internal.learn.evidence;

import io.skillopt.internal.domain.PastRequest;
import io.skillopt.internal.domain.Study;
import io.skillopt.internal.domain.Task;
import io.skillopt.internal.store.RequestArchive;
import io.skillopt.support.text.Neighbours;
import io.skillopt.support.text.Similarity;
import io.skillopt.support.text.TermSet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** {@code recall_k}: adds the archived training tasks that are most like a study's own. */
final class Recall {
  private Recall() {}

  /**
   * Returns the study with up to {@code count} more training tasks.
   *
   * @param tonight every study of the night, whose held-out tasks must stay unseen
   */
  static Study into(Study study, List<PastRequest> archived, int count, List<Study> tonight) {
    Set<String> taken = new HashSet<>();
    study.train().forEach(task -> taken.add(task.id()));
    Neighbours<String> heldOut = new Neighbours<>(Similarity.NEAR_DUPLICATE);
    for (Study other : tonight) {
      for (Task task : other.unseen()) {
        taken.add(task.id());
        heldOut.add(TermSet.of(task.intent()), task.id());
      }
    }
    List<TermSet> own = study.train().stream().map(task -> TermSet.of(task.intent())).toList();
    Map<Task, Double> likeness = new LinkedHashMap<>();
    for (PastRequest entry : archived) {
      if (LessonStudies.trains(entry)
          && (entry.teaches() || entry.isGiven() || entry.isShown())
          && !taken.contains(entry.id())) {
        TermSet bag = TermSet.of(entry.task().intent());
        double best = own.stream().mapToDouble(bag::jaccard).max().orElse(0);
        if (best > 0 && heldOut.nearest(bag).isEmpty()) {
          likeness.put(entry.judged(), best);
        }
      }
    }
    List<Task> train = new ArrayList<>(study.train());
    likeness.entrySet().stream()
        .sorted(Map.Entry.<Task, Double>comparingByValue().reversed())
        .limit(count)
        .forEach(recalled -> train.add(renamed(recalled.getKey())));
    return study.training(train);
  }

  private static Task renamed(Task task) {
    return new Task(
        RequestArchive.RECALLED + task.id(),
        task.intent(),
        task.context(),
        task.system(),
        task.attempted(),
        task.criterion(),
        task.tags(),
        task.skillHint());
  }
}
