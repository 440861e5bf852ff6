package io.skillopt.skills;

import io.skillopt.skills.TriggerProbe.Outcome;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The counts of one description on the held-out queries. Errors are in neither rate. */
record TriggerRates(int triggered, int missed, int falseTriggers, int rightlyIgnored, int errors) {
  static TriggerRates of(List<Outcome> outcomes) {
    int errors = (int) outcomes.stream().filter(outcome -> outcome.triggered().isEmpty()).count();
    return new TriggerRates(
        count(outcomes, true, true),
        count(outcomes, true, false),
        count(outcomes, false, true),
        count(outcomes, false, false),
        errors);
  }

  private static int count(List<Outcome> outcomes, boolean should, boolean did) {
    return (int)
        outcomes.stream()
            .filter(
                each ->
                    each.query().shouldTrigger() == should
                        && each.triggered().equals(Optional.of(did)))
            .count();
  }

  Map<String, @Nullable Object> data() {
    Map<String, @Nullable Object> data = new LinkedHashMap<>();
    data.put("trigger_rate", rate(triggered, missed));
    data.put("false_trigger_rate", rate(falseTriggers, rightlyIgnored));
    data.put("triggered", triggered);
    data.put("missed", missed);
    data.put("false_triggers", falseTriggers);
    data.put("rightly_ignored", rightlyIgnored);
    data.put("errors", errors);
    return data;
  }

  private static @Nullable Double rate(int yes, int no) {
    return yes + no == 0 ? null : (double) yes / (yes + no);
  }

  String text() {
    return "triggered on %s of %s, falsely on %s of %s, %s"
        .formatted(
            triggered,
            triggered + missed,
            falseTriggers,
            falseTriggers + rightlyIgnored,
            Texts.count(errors, "error"));
  }
}
