package io.skillopt.internal.report;

import io.skillopt.internal.documents.Diffs;
import io.skillopt.internal.documents.RuleText;
import io.skillopt.internal.domain.Audit;
import io.skillopt.internal.domain.StepCheck;
import io.skillopt.internal.store.Binding;
import io.skillopt.support.Json;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An audit as text, as JSON and as a section of the report's page. */
public final class AuditView {
  private static final int WEEKS = 12;
  private static final int RULE_LENGTH = 200;

  private static final Binding<Audit.MissingPath> MISSING = new Binding<>(Audit.MissingPath.class);
  private static final Binding<Audit.Counts> COUNTS = new Binding<>(Audit.Counts.class);
  private static final Binding<Audit.Entry> RULE =
      new Binding<>(Audit.Entry.class)
          .key("text", "rule")
          .nested("check", StepCheck::of, StepCheck::json)
          .nested("before", COUNTS)
          .nested("after", COUNTS)
          .nested("weeks", COUNTS)
          .nested("firings", new Binding<>(Audit.Firing.class));

  private AuditView() {}

  public static Map<String, @Nullable Object> json(Audit audit) {
    return Json.object(
        "rules",
        audit.rules().stream().map(AuditView::json).toList(),
        "missing_paths",
        MISSING.write(audit.missing()));
  }

  public static Map<String, @Nullable Object> json(Audit.Entry rule) {
    Map<String, @Nullable Object> json = RULE.write(rule);
    json.putAll(COUNTS.write(rule.before().plus(rule.after())));
    json.put("verdict", rule.verdict().words());
    json.put("weeks", rule.weeks().entrySet().stream().map(AuditView::json).toList());
    return json;
  }

  private static Map<String, @Nullable Object> json(Map.Entry<LocalDate, Audit.Counts> week) {
    Map<String, @Nullable Object> json = Json.object("week", week.getKey().toString());
    json.putAll(COUNTS.write(week.getValue()));
    return json;
  }

  public static String text(Audit audit, Path project) {
    StringBuilder text = new StringBuilder();
    audit.telling().forEach(rule -> text.append(text(rule, project)).append('\n'));
    int quiet = audit.rules().size() - audit.telling().size();
    text.append(
        quiet == 0
            ? ""
            : "No chance yet: "
                + Phrases.count(quiet, "rule")
                + " with no check, and not said again.\n");
    missing(audit, project).forEach(line -> text.append(line).append('\n'));
    return audit.rules().isEmpty() ? "The agent loads no rule here.\n" : text.toString();
  }

  public static String text(Audit.Entry rule, Path project) {
    List<String> lines =
        new ArrayList<>(
            List.of(
                rule.verdict().words().toUpperCase(Locale.ROOT)
                    + "  "
                    + rule.id()
                    + "  "
                    + Diffs.shown(project, rule.file()),
                "  " + RuleText.clip(rule.text(), RULE_LENGTH),
                "  " + counts(rule)));
    if (rule.weeks().size() > 1) {
      lines.add(
          "  By week: "
              + lastWeeks(rule).stream()
                  .map(week -> week.getKey() + " " + brief(week.getValue()))
                  .collect(Collectors.joining("; ")));
    }
    rule.check()
        .ifPresent(
            check ->
                lines.add(
                    "  Check"
                        + (rule.enforced() ? ", enforced" : "")
                        + ": "
                        + Json.compact(check.json())));
    rule.firings()
        .forEach(
            it ->
                lines.add(
                    "  Fired on "
                        + LocalDate.ofInstant(it.time(), ZoneOffset.UTC)
                        + ": "
                        + RuleText.clip(it.step(), RULE_LENGTH / 2)));
    return lines.stream().map(RuleText::visible).collect(Collectors.joining("\n", "", "\n"));
  }

  /** Returns a line for each rule of which anything is known, and for each missing path. */
  static List<String> lines(Audit audit, Path project) {
    return Stream.concat(
            audit.telling().stream()
                .map(
                    rule ->
                        rule.id()
                            + ", "
                            + rule.verdict().words()
                            + ": "
                            + RuleText.clip(rule.text(), RULE_LENGTH)
                            + " "
                            + counts(rule)),
            missing(audit, project).stream())
        .toList();
  }

  static List<Html> section(Audit audit, Path project) {
    if (audit.telling().isEmpty() && audit.missing().isEmpty()) {
      return List.of();
    }
    return List.of(
        Html.tag(
            "section",
            Html.tag("h2", "Are the rules kept?"),
            Html.tag(
                "p.quiet",
                "A column a week: chances, with the broken ones and each time you said it in red."),
            audit.telling().stream()
                .map(
                    rule ->
                        Html.tag(
                            "div.audit",
                            Html.tag(
                                "div",
                                Html.tag(
                                    "p",
                                    Html.tag("b", rule.verdict().words() + ": "),
                                    RuleText.clip(rule.text(), RULE_LENGTH)),
                                Html.tag(
                                    "p.quiet", Html.tag("code", rule.id()), " " + counts(rule))),
                            plot(rule)))
                .toList(),
            missing(audit, project).stream().map(line -> Html.tag("p.notice", line)).toList()));
  }

  private static Html plot(Audit.Entry rule) {
    List<Map.Entry<LocalDate, Audit.Counts>> weeks = lastWeeks(rule);
    double tallest =
        weeks.stream()
            .mapToInt(week -> week.getValue().chances() + week.getValue().said())
            .max()
            .orElse(1);
    List<Html> marks = new ArrayList<>();
    for (int i = 0; i < weeks.size(); i++) {
      Audit.Counts counts = weeks.get(i).getValue();
      Html title = Html.tag("title", weeks.get(i).getKey() + ": " + brief(counts));
      marks.add(column("rect.same", i, (counts.chances() + counts.said()) / tallest, title));
      marks.add(column("rect.down", i, (counts.violations() + counts.said()) / tallest, title));
      if (rule.written()
          .map(time -> LocalDate.ofInstant(time, ZoneOffset.UTC).with(DayOfWeek.MONDAY))
          .equals(Optional.of(weeks.get(i).getKey()))) {
        marks.add(
            Html.tag("line.zero", Html.tag("title", "written"))
                .with("x1", 10 * i + 9, "x2", 10 * i + 9, "y1", 0, "y2", 30));
      }
    }
    return Html.tag("svg", marks)
        .with("viewBox", "0 0 " + 10 * WEEKS + " 30", "role", "img", "aria-label", counts(rule));
  }

  private static Html column(String kind, int index, double share, Html title) {
    long height = (long) Math.ceil(30 * share);
    return Html.tag(kind, title)
        .with("x", 10 * index, "width", 8, "y", 30 - height, "height", height);
  }

  private static List<Map.Entry<LocalDate, Audit.Counts>> lastWeeks(Audit.Entry rule) {
    return rule.weeks().entrySet().stream().skip(Math.max(0, rule.weeks().size() - WEEKS)).toList();
  }

  private static List<String> missing(Audit audit, Path project) {
    return audit.missing().stream()
        .map(
            it ->
                Diffs.shown(project, it.file()) + " names " + it.path() + ", which does not exist.")
        .toList();
  }

  private static String counts(Audit.Entry rule) {
    return rule.written()
            .map(
                time ->
                    "Before it was written on "
                        + LocalDate.ofInstant(time, ZoneOffset.UTC)
                        + ": "
                        + brief(rule.before())
                        + ". Since: ")
            .orElse("So far: ")
        + brief(rule.after())
        + ".";
  }

  private static String brief(Audit.Counts counts) {
    String said =
        counts.said() == 0
            ? ""
            : "said " + (counts.said() == 1 ? "once" : counts.said() + " times");
    String broken =
        counts.chances() == 0 ? "" : "broken on " + counts.violations() + " of " + counts.chances();
    return said.isEmpty() && broken.isEmpty()
        ? "no chance"
        : said + (said.isEmpty() || broken.isEmpty() ? "" : ", ") + broken;
  }
}
