package io.skillopt.internal.report;

import io.skillopt.internal.document.Diffs;
import io.skillopt.internal.document.RuleText;
import io.skillopt.internal.model.Edit;
import io.skillopt.internal.model.NightReport;
import io.skillopt.internal.model.Quote;
import io.skillopt.internal.model.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What {@code run} and {@code dry-run} print for a person. */
public final class Summary {
  private static final int QUOTES = 3;
  private static final int QUOTE_LENGTH = 160;

  private Summary() {}

  /** Returns the verdict, each rule with its evidence, and the cost. It names no command. */
  public static String text(NightReport night) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "Night "
            + night.night()
            + (night.simulated() ? " (simulated)" : "")
            + ": "
            + Words.headline(night));
    if (night.trials().isEmpty() || !night.failure().isEmpty()) {
      lines.add(Words.explanation(night));
    }
    for (Trial trial : Morning.inOrder(night)) {
      lines.add("");
      for (Edit edit : trial.edits()) {
        lines.add(
            Words.outcome(trial.outcome()).toUpperCase(Locale.ROOT)
                + "  "
                + edit.id()
                + "  "
                + Diffs.shown(night.project(), edit.target().path()));
        lines.add("  " + Words.edit(edit));
      }
      trial.quotes().stream()
          .map(Quote::words)
          .distinct()
          .limit(QUOTES)
          .forEach(
              quote ->
                  lines.add(
                      "  You said:  \""
                          + RuleText.clip(RuleText.visible(quote), QUOTE_LENGTH)
                          + "\""));
      lines.add("  Gate:      " + RuleText.visible(trial.reason()));
      if (trial.gain().tasks() > 0) {
        lines.add("  Held out:  " + Words.gain(trial.gain()));
      }
      trial.warnings().forEach(warning -> lines.add("  Warning:   " + RuleText.visible(warning)));
    }
    lines.add("");
    Morning.notes(night).forEach(note -> lines.add(RuleText.visible(note)));
    lines.add(Words.scope(night) + "; " + Words.cost(night) + ".");

    return String.join("\n", lines) + "\n";
  }
}
