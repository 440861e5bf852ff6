package io.skillopt.internal.learn;

import io.skillopt.internal.domain.NightReport;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Trial;
import io.skillopt.internal.llm.NightStopped;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a night has found so far. It outlasts a {@link NightStopped}. */
public final class Findings {
  private final List<Trial> trials = new ArrayList<>();
  private final List<NightReport.Dropped> dropped = new ArrayList<>();
  private final Map<String, String> skippedSkills = new LinkedHashMap<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Set<String> shown = new LinkedHashSet<>();
  private final Map<String, List<String>> unscored = new HashMap<>();
  private final Set<String> tasks = new HashSet<>();
  private String whyNoEdits = "";
  private boolean workLeft;

  public List<Trial> trials() {
    return trials;
  }

  public List<NightReport.Dropped> dropped() {
    return dropped;
  }

  public Map<String, String> skippedSkills() {
    return skippedSkills;
  }

  public Set<String> notes() {
    return notes;
  }

  /** Returns the ids of the tasks that reflection has seen. */
  public Set<String> shown() {
    return shown;
  }

  /** Returns the ids of the tasks that the night has planned to work on. */
  public Set<String> tasks() {
    return tasks;
  }

  /** Returns, by lesson, the held-out tasks that turned out to give no score. */
  public Map<String, List<String>> unscored() {
    return unscored;
  }

  /** Adds a trial, in place of what was known of its lesson so far. */
  void record(Trial trial) {
    int at =
        trial.quotes().isEmpty()
            ? -1
            : trials.stream().map(Trial::studyId).toList().indexOf(trial.studyId());
    if (at < 0) {
      trials.add(trial);
    } else {
      trials.set(at, trial);
    }
  }

  /** Returns why there is no trial, or empty text if there is one. */
  public String noEditsReason() {
    return trials.isEmpty() ? whyNoEdits : "";
  }

  public void explain(String whyNoEdits) {
    this.whyNoEdits = whyNoEdits;
  }

  /** Returns whether another night could get further even without new sessions. */
  public boolean isWorkLeft() {
    return workLeft;
  }

  public void leaveWork() {
    workLeft = true;
  }

  void drop(Patch patch, String reason) {
    if (dropped.stream().noneMatch(other -> other.patch().id().equals(patch.id()))) {
      dropped.add(new NightReport.Dropped(patch, reason));
    }
  }
}
