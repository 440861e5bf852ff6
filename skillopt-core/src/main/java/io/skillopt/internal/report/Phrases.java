package io.skillopt.internal.report;

import io.skillopt.internal.documents.RuleText;
import io.skillopt.internal.domain.NightReport;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Study;
import io.skillopt.internal.domain.Trial;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The phrases that every form of the report, and the adoption commands, have in common. */
public final class Phrases {
  private static final String SIMULATED =
      "This night was simulated by the mock backend. It shows what would be learned, but its"
          + " scores say nothing about a real model; choose one with --backend.";
  private static final String PREVIEW =
      "No model was asked, so this is a preview from cue phrases, and nothing was measured. A model finds far more; choose one with --backend.";

  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm", Locale.ROOT);

  private Phrases() {}

  public static String count(long number, String noun) {
    return number(number) + " " + noun + (number == 1 ? "" : "s");
  }

  public static String time(Instant time, ZoneId zone) {
    return TIME.format(time.atZone(zone));
  }

  /** Returns an edit on one line. */
  public static String describe(Patch patch) {
    return RuleText.visible(
        switch (patch.op()) {
          case ADD ->
              patch.target().isSkill() && !patch.triggers().isBlank()
                  ? "Skill " + patch.target().name() + ": " + patch.content()
                  : patch.content();
          case REPLACE -> patch.content() + " (replaces: " + patch.anchor() + ")";
          case REWRITE ->
              patch.removes()
                  ? "Remove your line: " + patch.anchor()
                  : patch.content() + " (replaces your line: " + patch.anchor() + ")";
          case DELETE -> "Remove: " + (patch.anchor().isBlank() ? patch.content() : patch.anchor());
        });
  }

  /** Returns the night's verdict, in one sentence. */
  static String headline(NightReport night) {
    if (!night.failure().isEmpty()) {
      return "The night stopped early";
    }
    List<String> parts = new ArrayList<>();
    for (Standing standing : Standing.values()) {
      long rules =
          night.trials().stream()
              .filter(it -> Standing.of(it) == standing)
              .mapToLong(it -> it.patches().stream().map(Patch::id).distinct().count())
              .sum();
      if (rules > 0) {
        parts.add(
            (parts.isEmpty() ? count(rules, "rule") : number(rules)) + " " + standing.counted());
      }
    }
    return parts.isEmpty() ? "No new rules" : String.join(", ", parts);
  }

  /** Returns what follows the verdict: why there is nothing, or what is asked of the reader. */
  static String explanation(NightReport night) {
    if (!night.failure().isEmpty()) {
      return night.failure();
    }
    if (night.trials().isEmpty()) {
      return night.noEditsReason();
    }
    return switch (night.trials().stream()
        .map(Standing::of)
        .min(Comparator.naturalOrder())
        .orElseThrow()) {
      case PROVEN -> "An accepted rule passed the gate, on requests that it was not written from.";
      case UNSCORED -> "The gate is off, so nothing was measured.";
      case SAID -> "These rest on your own words. Nothing changes until you adopt one.";
      case FAILED -> "These rest on calls that failed. Nothing changes until you adopt one.";
      case UNDECIDED ->
          "There is too little evidence so far. An undecided rule is tried again as sessions come in.";
      case HARMFUL, REJECTED -> "Nothing passed the gate.";
    };
  }

  /** Returns what a night on the mock is worth. */
  static String simulated(NightReport night) {
    return night.spend().isEmpty() ? PREVIEW : SIMULATED;
  }

  /** Returns "once" or "in 3 sessions". */
  public static String often(int sessions) {
    return sessions == 1 ? "once" : "in " + sessions + " sessions";
  }

  static String role(Study.Role role) {
    return switch (role) {
      case DIRECT -> "Corrected by you, or with a check of their own";
      case APPLIES -> "Not corrected, but the correction applies";
      case UNRELATED -> "Unrelated, to check for harm";
    };
  }

  static String change(Trial.Gain gain) {
    return percent(gain.baseline())
        + " → "
        + percent(gain.candidate())
        + " on "
        + count(gain.tasks(), "task");
  }

  static String gain(Trial.Gain gain) {
    return "%s: %s points, 95%% interval %s to %s"
        .formatted(
            change(gain),
            points(gain.candidate() - gain.baseline()),
            points(gain.low()),
            points(gain.high()));
  }

  static String scope(NightReport night) {
    String model = night.model().isEmpty() ? "" : " (" + night.model() + ")";
    return count(night.sessions(), "session")
        + ", "
        + count(night.tasks(), "task")
        + ", backend "
        + night.backend()
        + model;
  }

  static String cost(NightReport night) {
    boolean estimated = night.spend().stream().anyMatch(NightReport.Spend::estimated);
    return (estimated ? "about " : "")
        + count(night.tokens(), night.simulated() ? "simulated token" : "token")
        + " in "
        + count(night.spend().stream().mapToLong(NightReport.Spend::calls).sum(), "call");
  }

  static String percent(double score) {
    return Math.round(score * 100) + "%";
  }

  static String points(double difference) {
    long points = Math.round(difference * 100);
    return (points > 0 ? "+" : "") + points;
  }

  /** The formatter first loads the locale data, which a small number can do without. */
  static String number(long number) {
    return Math.abs(number) < 1000
        ? Long.toString(number)
        : String.format(Locale.ROOT, "%,d", number);
  }
}
