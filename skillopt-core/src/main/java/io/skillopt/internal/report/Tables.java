package io.skillopt.internal.report;

import io.skillopt.internal.documents.RuleText;
import io.skillopt.internal.domain.NightReport;
import io.skillopt.internal.domain.Study;
import io.skillopt.internal.domain.Trial;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The report's tables as rows of plain text, the header first. */
final class Tables {
  private static final int INTENT_LENGTH = 100;

  private Tables() {}

  static List<List<String>> scores(Study.Role role, List<Trial.Score> scores) {
    return table(
        List.of(Phrases.role(role), "Before", "After", "Repeats"),
        scores,
        score ->
            List.of(
                intent(score),
                Phrases.percent(score.baseline()),
                Phrases.percent(score.candidate()),
                Phrases.number(score.repeats())));
  }

  static List<List<String>> cost(NightReport night) {
    return table(
        List.of("Stage", "Calls", "Cached", "Failed", "Tokens in", "Tokens out"),
        night.spend(),
        spend ->
            List.of(
                spend.stage() + (spend.estimated() ? " (estimated)" : ""),
                Phrases.number(spend.calls()),
                Phrases.number(spend.cached()),
                Phrases.number(spend.failed()),
                Phrases.number(spend.inputTokens()),
                Phrases.number(spend.outputTokens())));
  }

  static List<List<String>> trend(ReportModel report) {
    return table(
        List.of("Night", "Tasks", "Before", "After", "Tokens"),
        report.trend(),
        night ->
            List.of(
                night.night() + ": " + ReportModel.result(night),
                Phrases.number(night.tasks()),
                ReportModel.wasScored(night) ? Phrases.percent(night.baseline()) : "–",
                ReportModel.wasScored(night) ? Phrases.percent(night.candidate()) : "–",
                Phrases.number(night.tokens())));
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
