package io.skillopt.internal.report;

import io.skillopt.internal.document.RuleText;
import io.skillopt.internal.model.NightReport;
import io.skillopt.internal.model.Study;
import io.skillopt.internal.model.Trial;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The report's tables as rows of plain text, the header first. */
final class Tables {
  private static final int INTENT_LENGTH = 100;

  private Tables() {}

  static List<List<String>> scores(Study.Role role, List<Trial.Score> scores) {
    return table(
        List.of(Words.role(role), "Before", "After", "Repeats"),
        scores,
        score ->
            List.of(
                intent(score),
                Words.percent(score.baseline()),
                Words.percent(score.candidate()),
                Words.number(score.repeats())));
  }

  static List<List<String>> cost(NightReport night) {
    return table(
        List.of("Stage", "Calls", "Cached", "Failed", "Tokens in", "Tokens out"),
        night.spend(),
        spend ->
            List.of(
                spend.stage() + (spend.estimated() ? " (estimated)" : ""),
                Words.number(spend.calls()),
                Words.number(spend.cached()),
                Words.number(spend.failed()),
                Words.number(spend.inputTokens()),
                Words.number(spend.outputTokens())));
  }

  static List<List<String>> trend(Morning morning) {
    return table(
        List.of("Night", "Tasks", "Before", "After", "Tokens"),
        morning.trend(),
        night ->
            List.of(
                night.night() + ": " + Morning.result(night),
                Words.number(night.tasks()),
                Morning.wasScored(night) ? Words.percent(night.baseline()) : "–",
                Morning.wasScored(night) ? Words.percent(night.candidate()) : "–",
                Words.number(night.tokens())));
  }

  static String intent(Trial.Score score) {
    return RuleText.clip(
        RuleText.visible(score.intent().isBlank() ? score.taskId() : score.intent()),
        INTENT_LENGTH);
  }

  private static <T> List<List<String>> table(
      List<String> header, List<T> items, Function<T, List<String>> row) {
    return Stream.concat(Stream.of(header), items.stream().map(row)).toList();
  }
}
