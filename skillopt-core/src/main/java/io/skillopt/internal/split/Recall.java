package io.skillopt.internal.split;

import io.skillopt.internal.archive.Archive;
import io.skillopt.internal.archive.Entry;
import io.skillopt.internal.model.Study;
import io.skillopt.internal.model.Task;
import io.skillopt.internal.text.Bag;
import io.skillopt.internal.text.Neighbours;
import io.skillopt.internal.text.Similarity;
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
  static Study into(Study study, List<Entry> archived, int count, List<Study> tonight) {
    Set<String> taken = new HashSet<>();
    study.train().forEach(task -> taken.add(task.id()));
    Neighbours<String> heldOut = new Neighbours<>(Similarity.NEAR_DUPLICATE);
    for (Study other : tonight) {
      for (Task task : Studies.unseen(other)) {
        taken.add(task.id());
        heldOut.add(Bag.of(task.intent()), task.id());
      }
    }
    List<Bag> own = study.train().stream().map(task -> Bag.of(task.intent())).toList();
    Map<Task, Double> likeness = new LinkedHashMap<>();
    for (Entry entry : archived) {
      if (LessonStudies.trains(entry)
          && (entry.teaches() || entry.isGiven() || entry.isShown())
          && !taken.contains(entry.id())) {
        Bag bag = Bag.of(entry.task().intent());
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
    return new Study(
        study.id(),
        study.lesson(),
        study.procedure(),
        study.quotes(),
        study.skillHint(),
        train,
        study.heldOut(),
        study.test());
  }

  private static Task renamed(Task task) {
    return new Task(
        Archive.RECALLED + task.id(),
        task.intent(),
        task.context(),
        task.system(),
        task.attempted(),
        task.criterion(),
        task.tags(),
        task.skillHint());
  }
}
