package io.skillopt.internal.report;

import io.skillopt.internal.document.RuleText;
import io.skillopt.internal.model.Edit;
import io.skillopt.internal.model.NightReport;
import io.skillopt.internal.model.Study;
import io.skillopt.internal.model.Trial;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** The phrases that every form of the report, and the adoption commands, have in common. */
public final class Words {
  static final String SIMULATED =
      "This night was simulated by the mock backend. It shows what would be learned, but its"
          + " scores say nothing about a real model; choose one with --backend.";

  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm", Locale.ROOT);

  private Words() {}

  public static String count(long number, String noun) {
    return number(number) + " " + noun + (number == 1 ? "" : "s");
  }

  public static String time(Instant time, ZoneId zone) {
    return TIME.format(time.atZone(zone));
  }

  /** Returns an edit on one line. */
  public static String edit(Edit edit) {
    return RuleText.visible(
        switch (edit.op()) {
          case ADD -> edit.content();
          case REPLACE -> edit.content() + " (replaces: " + edit.anchor() + ")";
          case DELETE -> "Remove: " + (edit.anchor().isBlank() ? edit.content() : edit.anchor());
        });
  }

  public static String adoptCommand(String ruleId, boolean unproven) {
    return "skillopt adopt --rule " + ruleId + (unproven ? " --unproven" : "");
  }

  static String rejectCommand(String ruleId) {
    return "skillopt reject --rule " + ruleId;
  }

  /** Returns the night's verdict, in one sentence. */
  static String headline(NightReport night) {
    if (!night.failure().isEmpty()) {
      return "The night stopped early";
    }
    List<String> parts = new ArrayList<>();
    for (Trial.Outcome outcome : Morning.ORDER) {
      long rules =
          night.trials().stream()
              .filter(it -> it.outcome() == outcome)
              .mapToLong(it -> it.edits().size())
              .sum();
      if (rules > 0) {
        parts.add(
            (parts.isEmpty() ? count(rules, "rule") : number(rules)) + " " + outcome(outcome));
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
    Set<Trial.Outcome> outcomes =
        night.trials().stream().map(Trial::outcome).collect(Collectors.toSet());
    if (outcomes.contains(Trial.Outcome.ACCEPTED)) {
      return "An accepted rule passed the gate, on requests that it was not written from.";
    }
    if (outcomes.contains(Trial.Outcome.UNGATED)) {
      return "The gate is off, so nothing was measured.";
    }
    return outcomes.contains(Trial.Outcome.UNDECIDED)
        ? "There is too little evidence so far. An undecided rule is tried again as sessions come in."
        : "Nothing passed the gate, so there is nothing new to adopt.";
  }

  static String outcome(Trial.Outcome outcome) {
    return outcome == Trial.Outcome.UNGATED
        ? "kept unscored"
        : outcome.name().toLowerCase(Locale.ROOT);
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
        + count(tokens(night), night.simulated() ? "simulated token" : "token")
        + " in "
        + count(night.spend().stream().mapToLong(NightReport.Spend::calls).sum(), "call");
  }

  static long tokens(NightReport night) {
    return night.spend().stream().mapToLong(it -> it.inputTokens() + it.outputTokens()).sum();
  }

  static String percent(double score) {
    return Math.round(score * 100) + "%";
  }

  static String points(double difference) {
    long points = Math.round(difference * 100);
    return (points > 0 ? "+" : "") + points;
  }

  static String number(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }
}
