package io.skillopt.internal.report;

import static io.skillopt.internal.report.Html.tag;

import io.skillopt.internal.documents.RuleText;
import io.skillopt.internal.domain.NightReport;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Quote;
import io.skillopt.internal.domain.Trial;
import io.skillopt.support.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The report as one page that needs no other file, no script and no network. */
public final class HtmlReport {
  private static final int QUOTES_SHOWN = 3;
  private static final int QUOTE_LENGTH = 400;
  private static final int REQUEST_LENGTH = 120;
  private static final Pattern RULE_LINE =
      Pattern.compile("^[+-](?![+-]{2} |<!--|## Learned|_Kept by|---|\\s*$)");
  private static final Pattern CODE = Pattern.compile("`([^`]+)`");

  private final ReportModel report;
  private final NightReport night;

  private HtmlReport(ReportModel report) {
    this.report = report;
    this.night = report.night();
  }

  public static String render(ReportModel report) {
    String title = Phrases.headline(report.night()) + " · skillopt night " + report.night().night();
    return Html.page(
        title, Resources.text(HtmlReport.class, "report.css"), new HtmlReport(report).content());
  }

  private Html content() {
    List<Html> earlier = report.earlier().stream().map(this::rule).toList();
    List<Html> notes = ReportModel.notes(night).stream().map(note -> tag("li", note)).toList();
    return tag(
        "main",
        verdict(),
        when(report.findings().size() > 1, overview()),
        report.findings().stream().map(this::finding).toList(),
        when(
            !earlier.isEmpty(),
            tag("section", tag("h2", "Still pending from earlier nights"), earlier)),
        AuditView.section(report.audit(), night.project()),
        tag(
            "div.pair",
            cost(),
            when(report.trend().stream().anyMatch(ReportModel::wasScored), trend())),
        when(!notes.isEmpty(), tag("section", tag("h2", "Notes"), tag("ul", notes))),
        when(!report.commands().isEmpty(), nextSteps()));
  }

  private Html verdict() {
    String where = String.valueOf(night.project().getFileName());
    return tag(
        "header",
        tag(
            "p.quiet",
            "skillopt · "
                + where
                + " · night "
                + night.night()
                + " · "
                + Phrases.time(night.time(), report.zone())),
        tag(night.failure().isEmpty() ? "h1" : "h1.failed", Phrases.headline(night)),
        tag("p.lead", Phrases.explanation(night)),
        tag("p.quiet", Phrases.scope(night) + " · " + Phrases.cost(night)),
        when(night.simulated(), tag("p.notice", Phrases.simulated(night))));
  }

  private Html overview() {
    List<Html> rows = new ArrayList<>();
    for (ReportModel.Finding finding : report.findings()) {
      Trial trial = finding.trial();
      Trial.Gain gain = trial.gain();
      String change =
          gain.tasks() == 0
              ? trial.sessions() == 0 ? "" : Standing.of(trial).often(trial.sessions())
              : Phrases.change(gain);
      for (Patch patch : trial.patches()) {
        rows.add(
            tag(
                    "a." + tone(trial),
                    tag("span.badge", Standing.of(trial).label()),
                    tag("span", withCode(patch)),
                    tag("span.value", change))
                .with("href", "#" + patch.id()));
      }
    }
    return tag("section.overview", rows);
  }

  private static String tone(Trial trial) {
    return trial.outcome().name().toLowerCase(Locale.ROOT);
  }

  private Html finding(ReportModel.Finding finding) {
    Trial trial = finding.trial();
    Trial.Gain test = trial.test();
    Trial.Example example = trial.example();
    List<Object> evidence =
        new ArrayList<>(quotes(trial.quotes(), Standing.of(trial) == Standing.FAILED));
    if (!finding.diff().isEmpty()) {
      evidence.add(diff(finding.diff()));
    }
    if (!trial.scores().isEmpty()) {
      evidence.add(tag("h3", "Held-out requests", Plots.legend()));
      evidence.add(Plots.tasks(finding));
    }
    if (test != null) {
      evidence.add(
          tag("p.quiet", "Test split, which decided nothing: " + Phrases.gain(test) + "."));
    }
    if (example != null) {
      evidence.add(example(example));
    }
    boolean rejected = !trial.isOffered();
    return tag(
        "section.finding." + tone(trial),
        tag("span.badge", Standing.of(trial).label()),
        trial.patches().stream().map(this::rule).toList(),
        tag("p.reason", trial.reason()),
        when(
            trial.isTried() && trial.night() != night.night(),
            tag("p.quiet", "Measured on night " + trial.night() + ".")),
        trial.warnings().stream().map(warning -> tag("p.notice", warning)).toList(),
        rejected && !evidence.isEmpty()
            ? tag("details", tag("summary", "The evidence"), evidence)
            : evidence,
        when(
            !finding.commands().isEmpty(),
            tag(
                "div.commands",
                finding.commands().stream().map(it -> tag("code.command", it)).toList())));
  }

  private Html rule(Patch patch) {
    Html place = tag("p.quiet", tag("code", patch.id()), " for ", tag("code", report.file(patch)));
    return tag("div.rule", place, tag("h2", withCode(patch))).with("id", patch.id());
  }

  private static List<Object> withCode(Patch patch) {
    String text = Phrases.describe(patch);
    List<Object> pieces = new ArrayList<>();
    int from = 0;
    for (Matcher code = CODE.matcher(text); code.find(); from = code.end()) {
      pieces.add(text.substring(from, code.start()));
      pieces.add(tag("code", code.group(1)));
    }
    pieces.add(text.substring(from));
    return pieces;
  }

  private List<Html> quotes(List<Quote> quotes, boolean failed) {
    if (quotes.isEmpty()) {
      return List.of();
    }
    List<Html> all = quotes.stream().map(quote -> quote(quote, failed)).toList();
    int shown = Math.min(all.size(), QUOTES_SHOWN);
    Html more =
        tag(
            "details",
            tag("summary", (all.size() - shown) + " more"),
            all.subList(shown, all.size()));
    return List.of(
        tag("h3", failed ? "What failed" : "What you said"),
        tag("div", all.subList(0, shown), when(all.size() > shown, more)));
  }

  private Html quote(Quote quote, boolean failed) {
    String request = RuleText.clip(RuleText.oneLine(quote.request()), REQUEST_LENGTH);
    return tag(
        "blockquote",
        tag("p", RuleText.clip(quote.words(), QUOTE_LENGTH)),
        tag(
            "p.quiet",
            Phrases.time(quote.time(), report.zone()),
            request.isEmpty() ? "" : (failed ? " · on: " : " · after you asked: ") + request));
  }

  /** Shows the rules' own lines, and folds away the markers and context around them. */
  private static List<Html> diff(String diff) {
    return List.of(
        tag("h3", "The change"),
        diffLines(diff.lines().filter(RULE_LINE.asPredicate())),
        tag("details", tag("summary", "The whole diff"), diffLines(diff.lines())));
  }

  private static Html diffLines(Stream<String> lines) {
    return tag("pre.diff", lines.map(line -> tag(diffLine(line), line + "\n")).toList());
  }

  private static String diffLine(String line) {
    if (Stream.of("+++ ", "--- ", "@@").anyMatch(line::startsWith)) {
      return "span.place";
    }
    return line.startsWith("+") ? "span.added" : line.startsWith("-") ? "span.removed" : "span";
  }

  private static List<Html> example(Trial.Example example) {
    return List.of(
        tag("h3", "One answer, before and after"),
        tag("p.request", RuleText.clip(example.intent(), QUOTE_LENGTH)),
        tag(
            "div.pair",
            tag("div", tag("p.quiet", "Before"), tag("pre", example.before())),
            tag("div", tag("p.quiet", "After"), tag("pre", example.after()))));
  }

  private Html cost() {
    return tag(
        "section",
        tag("h2", "Cost"),
        tag("p.quiet", Phrases.cost(night)),
        when(!night.spend().isEmpty(), table(Tables.cost(night))));
  }

  private Html trend() {
    return tag(
        "section",
        tag("h2", "Trend", Plots.legend()),
        tag("p.quiet", "Held-out score by night; each night has its own tasks"),
        Plots.trend(report.trend()),
        tag("details", tag("summary", "As a table"), table(Tables.trend(report))));
  }

  private Html nextSteps() {
    return tag(
        "section",
        tag("h2", "What to do"),
        tag("p.quiet", "In ", tag("code", night.project().toString())),
        report.commands().entrySet().stream()
            .map(
                command -> tag("p.step", tag("code.command", command.getKey()), command.getValue()))
            .toList());
  }

  private static Html table(List<List<String>> rows) {
    return tag(
        "table",
        tag("tr", rows.get(0).stream().map(cell -> tag("th", cell)).toList()),
        rows.stream()
            .skip(1)
            .map(row -> tag("tr", row.stream().map(cell -> tag("td", cell)).toList()))
            .toList());
  }

  private static List<Html> when(boolean shown, Html element) {
    return shown ? List.of(element) : List.of();
  }
}
