package io.skillopt.internal.learn;

import io.skillopt.internal.call.Halt;
import io.skillopt.internal.model.Edit;
import io.skillopt.internal.model.NightReport;
import io.skillopt.internal.model.Trial;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a night has found so far. It outlasts a {@link Halt}. */
public final class Findings {
  private final List<Trial> trials = new ArrayList<>();
  private final List<NightReport.Dropped> dropped = new ArrayList<>();
  private final Map<String, String> skippedSkills = new LinkedHashMap<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Set<String> shown = new LinkedHashSet<>();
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

  void leaveWork() {
    workLeft = true;
  }

  void drop(Edit edit, String reason) {
    if (dropped.stream().noneMatch(other -> other.edit().id().equals(edit.id()))) {
      dropped.add(new NightReport.Dropped(edit, reason));
    }
  }
}
