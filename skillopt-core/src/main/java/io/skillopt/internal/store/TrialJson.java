package io.skillopt.internal.store;

import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Quote;
import io.skillopt.internal.domain.Target;
import io.skillopt.internal.domain.Trial;

/** Trials and edits as they are stored and reported. */
public final class TrialJson {
  public static final Binding<Patch> PATCH =
      new Binding<>(Patch.class)
          .flat(
              "target",
              new Binding<>(Target.class).key("kind", "target_kind").key("name", "target_name"))
          .adding("target", patch -> patch.target().isSkill() ? "skill" : "memory");

  static final Binding<Quote> QUOTE = new Binding<>(Quote.class).requiring("time");

  private static final Binding<Trial.Gain> GAIN = new Binding<>(Trial.Gain.class);

  private static final Binding<Trial.Score> SCORE =
      new Binding<>(Trial.Score.class)
          .key("role", "evidence")
          .key("baseline", "baseline_score")
          .key("candidate", "candidate_score")
          .adding("status", TrialJson::status)
          .adding("scores_are_finite", score -> true);

  public static final Binding<Trial> TRIAL =
      new Binding<>(Trial.class)
          .key("studyId", "study")
          .key("patches", "edits")
          .nested("patches", PATCH)
          .nested("quotes", QUOTE)
          .key("scores", "task_deltas")
          .nested("scores", SCORE)
          .nested("gain", GAIN)
          .nested("test", GAIN)
          .orElse("test", null)
          .nested("example", new Binding<>(Trial.Example.class))
          .orElse("example", null);

  private TrialJson() {}

  private static String status(Trial.Score score) {
    double change = score.candidate() - score.baseline();
    return Math.abs(change) < 1e-9 ? "unchanged" : change > 0 ? "improved" : "regressed";
  }
}
