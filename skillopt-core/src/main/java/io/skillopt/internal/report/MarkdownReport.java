package io.skillopt.internal.report;

import io.skillopt.internal.documents.RuleText;
import io.skillopt.internal.domain.NightReport;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Quote;
import io.skillopt.internal.domain.Study;
import io.skillopt.internal.domain.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The report in Markdown. Text from sessions and models is escaped or fenced, so it stays text. */
public final class MarkdownReport {
  private static final int QUOTES_SHOWN = 5;
  private static final Pattern SPECIAL = Pattern.compile("[\\\\`*_\\[\\]|~#$]");
  private static final Pattern BACKTICKS = Pattern.compile("`+");

  private final ReportModel report;
  private final StringBuilder out = new StringBuilder();

  private MarkdownReport(ReportModel report) {
    this.report = report;
  }

  public static String render(ReportModel report) {
    return new MarkdownReport(report).write();
  }

  private String write() {
    NightReport night = report.night();
    paragraph("# Night " + night.night() + ": " + Phrases.headline(night));
    paragraph(text(Phrases.explanation(night)));
    if (night.simulated()) {
      paragraph("> " + Phrases.simulated(night));
    }
    paragraph(
        text(
                night.project()
                    + ", "
                    + Phrases.time(night.time(), report.zone())
                    + ". "
                    + Phrases.scope(night))
            + ".");
    report.findings().forEach(this::finding);
    list(
        "Still pending from earlier nights",
        report.earlier().stream()
            .map(patch -> patch.id() + " " + Phrases.describe(patch))
            .toList());
    list("Are the rules kept?", AuditView.lines(report.audit(), night.project()));
    list("Notes", ReportModel.notes(night));

    paragraph("## Cost");
    paragraph("In all, " + Phrases.cost(night) + ".");
    table(Tables.cost(night));
    paragraph("## Trend");
    table(Tables.trend(report));
    if (!report.commands().isEmpty()) {
      paragraph("## What to do");
      fenced(
          "sh",
          report.commands().entrySet().stream()
              .map(command -> "%-28s # %s".formatted(command.getKey(), command.getValue()))
              .collect(Collectors.joining("\n")));
    }
    return out.toString().stripTrailing() + "\n";
  }

  private void finding(ReportModel.Finding finding) {
    Trial trial = finding.trial();
    paragraph(
        "## "
            + trial.patches().stream().map(Patch::id).collect(Collectors.joining(", "))
            + ": "
            + Standing.of(trial).label());
    trial
        .patches()
        .forEach(
            patch ->
                paragraph(
                    "For "
                        + text(report.file(patch))
                        + ": **"
                        + text(Phrases.describe(patch))
                        + "**"));
    paragraph("Evidence: " + text(trial.reason()));
    trial.warnings().forEach(warning -> paragraph("Note: " + text(warning)));
    for (Quote quote : trial.quotes().stream().limit(QUOTES_SHOWN).toList()) {
      paragraph(
          (Standing.of(trial) == Standing.FAILED
                  ? "> " + text(quote.request()) + " failed, on "
                  : "> You said, on ")
              + Phrases.time(quote.time(), report.zone())
              + ": "
              + text(quote.words()));
    }
    if (!finding.diff().isEmpty()) {
      fenced("diff", finding.diff());
    }
    if (trial.gain().tasks() > 0) {
      paragraph("Held out: " + Phrases.gain(trial.gain()) + ".");
    }
    for (Study.Role role : Study.Role.values()) {
      table(Tables.scores(role, finding.scores(role)));
    }
    if (trial.test() != null) {
      paragraph("Test split, which decided nothing: " + Phrases.gain(trial.test()) + ".");
    }
    if (trial.example() != null) {
      paragraph("Example: " + text(trial.example().intent()));
      paragraph("Before:");
      fenced("text", trial.example().before());
      paragraph("After:");
      fenced("text", trial.example().after());
    }
    if (!finding.commands().isEmpty()) {
      fenced("sh", String.join("\n", finding.commands()));
    }
  }

  private void list(String heading, List<String> items) {
    if (!items.isEmpty()) {
      paragraph("## " + heading);
      paragraph(items.stream().map(item -> "- " + text(item)).collect(Collectors.joining("\n")));
    }
  }

  /** Writes a table whose first row is its header, unless it has no other. */
  private void table(List<List<String>> rows) {
    if (rows.size() > 1) {
      List<String> lines = new ArrayList<>();
      rows.forEach(
          row ->
              lines.add(
                  row.stream()
                      .map(MarkdownReport::text)
                      .collect(Collectors.joining(" | ", "| ", " |"))));
      lines.add(1, "|---" + "|--:".repeat(rows.get(0).size() - 1) + "|");
      paragraph(String.join("\n", lines));
    }
  }

  private void fenced(String language, String body) {
    int longest =
        BACKTICKS.matcher(body).results().mapToInt(run -> run.group().length()).max().orElse(0);
    String fence = "`".repeat(Math.max(3, longest + 1));
    paragraph(fence + language + "\n" + RuleText.visibleLines(body).stripTrailing() + "\n" + fence);
  }

  private void paragraph(String markdown) {
    out.append(markdown).append(markdown.isEmpty() ? "" : "\n\n");
  }

  private static String text(String text) {
    String escaped = SPECIAL.matcher(RuleText.visible(text)).replaceAll("\\\\$0");
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
