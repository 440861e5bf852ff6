package io.skillopt.internal.report;

import io.skillopt.internal.document.RuleText;
import io.skillopt.internal.model.Edit;
import io.skillopt.internal.model.NightReport;
import io.skillopt.internal.model.Quote;
import io.skillopt.internal.model.Study;
import io.skillopt.internal.model.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The report in Markdown. Text from sessions and models is escaped or fenced, so it stays text. */
final class MarkdownReport {
  private static final Pattern SPECIAL = Pattern.compile("[\\\\`*_\\[\\]|~#$]");
  private static final Pattern BACKTICKS = Pattern.compile("`+");

  private final Morning morning;
  private final StringBuilder out = new StringBuilder();

  private MarkdownReport(Morning morning) {
    this.morning = morning;
  }

  static String render(Morning morning) {
    return new MarkdownReport(morning).write();
  }

  private String write() {
    NightReport night = morning.night();
    paragraph("# Night " + night.night() + ": " + Words.headline(night));
    paragraph(text(Words.explanation(night)));
    if (night.simulated()) {
      paragraph("> " + Words.SIMULATED);
    }
    paragraph(
        text(
                night.project()
                    + ", "
                    + Words.time(night.time(), morning.zone())
                    + ". "
                    + Words.scope(night))
            + ".");
    morning.findings().forEach(this::finding);
    list(
        "Still pending from earlier nights",
        morning.earlier().stream().map(edit -> edit.id() + " " + Words.edit(edit)).toList());
    list("Notes", Morning.notes(night));

    paragraph("## Cost");
    paragraph("In all, " + Words.cost(night) + ".");
    table(Tables.cost(night));
    paragraph("## Trend");
    table(Tables.trend(morning));
    if (!morning.commands().isEmpty()) {
      paragraph("## What to do");
      fenced(
          "sh",
          morning.commands().entrySet().stream()
              .map(command -> "%-28s # %s".formatted(command.getKey(), command.getValue()))
              .collect(Collectors.joining("\n")));
    }
    return out.toString().stripTrailing() + "\n";
  }

  private void finding(Morning.Finding finding) {
    Trial trial = finding.trial();
    paragraph(
        "## "
            + trial.edits().stream().map(Edit::id).collect(Collectors.joining(", "))
            + ": "
            + Words.outcome(trial.outcome()));
    trial
        .edits()
        .forEach(
            edit ->
                paragraph(
                    "For " + text(morning.file(edit)) + ": **" + text(Words.edit(edit)) + "**"));
    paragraph("Gate: " + text(trial.reason()));
    trial.warnings().forEach(warning -> paragraph("Warning: " + text(warning)));
    for (Quote quote : trial.quotes()) {
      paragraph(
          "> You said, on "
              + Words.time(quote.time(), morning.zone())
              + ": "
              + text(quote.words()));
    }
    if (!finding.diff().isEmpty()) {
      fenced("diff", finding.diff());
    }
    if (trial.gain().tasks() > 0) {
      paragraph("Held out: " + Words.gain(trial.gain()) + ".");
    }
    for (Study.Role role : Study.Role.values()) {
      table(Tables.scores(role, finding.scores(role)));
    }
    if (trial.test() != null) {
      paragraph("Test split, which decided nothing: " + Words.gain(trial.test()) + ".");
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
