package io.skillopt.internal.report;

import static io.skillopt.internal.report.Html.tag;

import io.skillopt.internal.domain.NightSummary;
import io.skillopt.internal.domain.Study;
import io.skillopt.internal.domain.Trial;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The page's plots. Positions are percentages, so they fit any width and labels stay text. */
final class Plots {
  private static final int ROWS_SHOWN = 6;

  private Plots() {}

  /**
   * Returns a row for each held-out task, by kind of evidence and with the losses first. The mean
   * gain comes before the unrelated tasks, which have no part in it.
   */
  static List<Html> tasks(ReportModel.Finding finding) {
    List<Html> plot = new ArrayList<>();
    for (Study.Role role : Study.Role.values()) {
      List<Trial.Score> scores = finding.scores(role);
      List<Html> rows =
          scores.stream()
              .sorted(Comparator.comparing(it -> it.candidate() >= it.baseline()))
              .map(Plots::row)
              .toList();
      if (role == Study.Role.UNRELATED && finding.trial().gain().tasks() > 0) {
        plot.add(interval(finding.trial().gain()));
      }
      if (!rows.isEmpty()) {
        int shown =
            Math.min(rows.size(), role == Study.Role.UNRELATED ? ROWS_SHOWN / 2 : ROWS_SHOWN);
        plot.add(tag("div.kind", tag("b", Phrases.role(role)), tag("span", tally(scores))));
        plot.addAll(rows.subList(0, shown));
        if (rows.size() > shown) {
          plot.add(
              tag(
                  "details",
                  tag("summary", (rows.size() - shown) + " more"),
                  rows.subList(shown, rows.size())));
        }
      }
    }
    return plot;
  }

  /** Returns the mean gain and its interval, on an axis from -100 to +100 points. */
  private static Html interval(Trial.Gain gain) {
    double mean = gain.candidate() - gain.baseline();
    String direction = gain.low() > 0 ? "up" : gain.high() < 0 ? "down" : "same";
    Html axis =
        tag(
            "svg",
            across("axis", 0, 1),
            tag("line.zero").with("x1", "50%", "x2", "50%", "y1", 0, "y2", "100%"),
            across("band." + direction, (gain.low() + 1) / 2, (gain.high() + 1) / 2),
            dot("after." + direction, at((mean + 1) / 2), "50%"));
    return tag(
        "div.gain",
        tag(
            "div.row",
            tag(
                "b",
                "Mean gain, 95% interval "
                    + Phrases.points(gain.low())
                    + " to "
                    + Phrases.points(gain.high())),
            axis.with("role", "img", "aria-label", Phrases.gain(gain)),
            tag("b.value", Phrases.points(mean) + " points")),
        tag(
            "div.row",
            tag("span"),
            tag("div.ticks", tag("span", "-100"), tag("span", "0"), tag("span", "+100")),
            tag("span")));
  }

  /** Returns a column for each night, from its score before to its score after. */
  static Html trend(List<NightSummary> nights) {
    List<Html> marks = new ArrayList<>();
    for (double level : new double[] {0, 0.5, 1}) {
      marks.add(
          tag("line.axis")
              .with("x1", "9%", "x2", "100%", "y1", height(level), "y2", height(level)));
      marks.add(tag("text", Phrases.percent(level)).with("x", 0, "y", height(level), "dy", 4));
    }
    for (int i = 0; i < nights.size(); i++) {
      NightSummary night = nights.get(i);
      String x = at(0.09 + 0.91 * (i + 0.5) / nights.size());
      marks.add(tag("text", night.night()).with("x", x, "y", "100%", "text-anchor", "middle"));
      if (ReportModel.wasScored(night)) {
        String colour = night.accepted() ? "up" : "same";
        marks.add(
            tag("line.move." + colour)
                .with(
                    "x1",
                    x,
                    "x2",
                    x,
                    "y1",
                    height(night.baseline()),
                    "y2",
                    height(night.candidate())));
        marks.add(dot("before", x, height(night.baseline())));
        marks.add(dot("after." + colour, x, height(night.candidate())));
      }
    }
    return tag("svg.trend", marks).with("role", "img", "aria-label", "Held-out score by night");
  }

  static Html legend() {
    return tag("span.legend", tag("i.before"), "before", tag("i.after"), "after");
  }

  private static Html row(Trial.Score score) {
    String direction = direction(score.candidate() - score.baseline());
    Html track =
        tag(
            "svg",
            across("axis", 0, 1),
            across("move." + direction, score.baseline(), score.candidate()),
            dot("before", at(score.baseline()), "50%"),
            dot("after." + direction, at(score.candidate()), "50%"));
    return tag(
            "div.row",
            tag("span.task", Tables.intent(score)),
            track.with("aria-hidden", true),
            tag(
                "span.value",
                Phrases.percent(score.baseline()) + " → " + Phrases.percent(score.candidate())))
        .with(
            "title", Tables.intent(score) + " (" + Phrases.count(score.repeats(), "repeat") + ")");
  }

  private static String tally(List<Trial.Score> scores) {
    long better = scores.stream().filter(it -> it.candidate() > it.baseline()).count();
    long worse = scores.stream().filter(it -> it.candidate() < it.baseline()).count();
    return better
        + " better, "
        + worse
        + " worse, "
        + (scores.size() - better - worse)
        + " the same";
  }

  private static Html across(String classes, double from, double to) {
    return tag("line." + classes).with("x1", at(from), "x2", at(to), "y1", "50%", "y2", "50%");
  }

  private static Html dot(String classes, String x, String y) {
    return tag("circle." + classes).with("cx", x, "cy", y, "r", 4.5);
  }

  private static String direction(double change) {
    return change > 0 ? "up" : change < 0 ? "down" : "same";
  }

  private static String height(double score) {
    return at(0.84 - 0.78 * score);
  }

  private static String at(double share) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * Math.max(0, Math.min(1, share)));
  }
}
