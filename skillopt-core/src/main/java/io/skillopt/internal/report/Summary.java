package io.skillopt.internal.report;

import io.skillopt.internal.documents.Diffs;
import io.skillopt.internal.documents.RuleText;
import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.NightReport;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What {@code run} and {@code dry-run} print for a person. */
public final class Summary {
  private static final int IN_FULL = 5;
  private static final int QUOTES = 2;
  private static final int QUOTE_LENGTH = 160;

  private Summary() {}

  /**
   * Returns the verdict, the best rules with their evidence, the others a line each, and the cost.
   */
  public static String text(NightReport night) {
    List<String> lines = new ArrayList<>();
    String kind =
        !night.simulated()
            ? ""
            : night.spend().isEmpty() ? " (preview, with no model)" : " (simulated)";
    lines.add("Night " + night.night() + kind + ": " + Phrases.headline(night));
    if (night.trials().isEmpty() || !night.failure().isEmpty()) {
      lines.add(Phrases.explanation(night));
    }
    List<Trial> trials = ReportModel.inOrder(night);
    for (int i = 0; i < trials.size(); i++) {
      Trial trial = trials.get(i);
      if (i < IN_FULL || Standing.of(trial) != Standing.SAID) {
        inFull(night, trial, lines);
      } else {
        if (i == IN_FULL || Standing.of(trials.get(i - 1)) != Standing.SAID) {
          lines.addAll(List.of("", "You also said:"));
        }
        trial
            .patches()
            .forEach(
                patch ->
                    lines.add(
                        "  "
                            + patch.id()
                            + "  "
                            + RuleText.clip(Phrases.describe(patch), QUOTE_LENGTH)));
      }
    }
    lines.add("");
    ReportModel.notes(night).forEach(note -> lines.add(RuleText.visible(note)));
    lines.add(Phrases.scope(night) + "; " + Phrases.cost(night) + ".");
    return String.join("\n", lines) + "\n";
  }

  private static void inFull(NightReport night, Trial trial, List<String> lines) {
    lines.add("");
    for (Patch patch : trial.patches()) {
      lines.add(
          Standing.of(trial).label().toUpperCase(Locale.ROOT)
              + "  "
              + patch.id()
              + "  "
              + Diffs.shown(night.project(), patch.target().path()));
      lines.add("  " + Phrases.describe(patch));
    }
    List<String> words =
        trial.quotes().stream()
            .map(
                quote ->
                    Lesson.isFailure(trial.studyId())
                        ? RuleText.clip(quote.request(), QUOTE_LENGTH / 2) + ": " + quote.words()
                        : quote.words())
            .distinct()
            .toList();
    words.stream()
        .skip(Math.max(0, words.size() - QUOTES))
        .forEach(
            quote ->
                lines.add(
                    (Lesson.isFailure(trial.studyId()) ? "  Failed:    \"" : "  You said:  \"")
                        + RuleText.clip(RuleText.visible(quote), QUOTE_LENGTH)
                        + "\""));
    lines.add("  Evidence:  " + RuleText.visible(trial.reason()));
    if (trial.gain().tasks() > 0) {
      lines.add("  Held out:  " + Phrases.gain(trial.gain()));
    }
    trial.warnings().forEach(warning -> lines.add("  Note:      " + RuleText.visible(warning)));
  }
}
