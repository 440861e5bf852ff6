package io.skillopt.internal.report;

import io.skillopt.api.Context;
import io.skillopt.internal.io.Json;
import io.skillopt.internal.model.Edit;
import io.skillopt.internal.model.NightReport;
import io.skillopt.internal.model.NightSummary;
import io.skillopt.internal.model.Target;
import io.skillopt.internal.model.Trial;
import io.skillopt.internal.model.TrialJson;
import io.skillopt.internal.night.RunJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Renders a night's three reports. */
public final class Reports {
  public static final String HTML = "report.html";
  public static final String MARKDOWN = "report.md";

  private Reports() {}

  /**
   * Returns each report's text by its file name.
   *
   * @param stagedIds the rules that this night has staged
   * @param earlier rules of earlier nights that still wait for the user
   */
  public static Map<String, String> files(
      Context context, NightReport night, Path folder, Set<String> stagedIds, List<Edit> earlier)
      throws IOException {
    Morning morning = Morning.of(context, night, stagedIds, earlier);
    return Map.of(
        MARKDOWN,
        MarkdownReport.render(morning),
        HTML,
        HtmlReport.render(morning),
        "report.json",
        Json.pretty(json(morning, folder)));
  }

  /** Returns what {@code run --json} prints, the names the peer's report has, and the rest. */
  private static Map<String, @Nullable Object> json(Morning morning, Path folder) {
    NightReport night = morning.night();
    Map<String, @Nullable Object> json = Json.object("format", "skillopt-report", "version", 1);
    json.putAll(RunJson.of(night));
    json.remove("adopted");
    json.putAll(
        Json.object(
            "staging_dir",
            folder,
            "staged_skills",
            morning.findings().stream()
                .filter(finding -> finding.trial().outcome() != Trial.Outcome.UNDECIDED)
                .flatMap(finding -> finding.staged().stream())
                .filter(edit -> edit.target().kind() == Target.Kind.OWN_SKILL)
                .map(edit -> edit.target().name())
                .distinct()
                .toList(),
            "project",
            night.project(),
            "started_at",
            night.time(),
            "baseline_score",
            json.get("baseline"),
            "candidate_score",
            json.get("candidate"),
            "failure",
            night.failure(),
            "diffs",
            morning.findings().stream()
                .filter(finding -> !finding.staged().isEmpty())
                .map(
                    it ->
                        Json.object(
                            "rules",
                            it.staged().stream().map(Edit::id).toList(),
                            "diff",
                            it.diff()))
                .toList(),
            "pending_from_earlier",
            morning.earlier().stream().map(TrialJson::editJson).toList(),
            "trend",
            morning.trend().stream().map(Reports::nightJson).toList()));
    return json;
  }

  private static Map<String, @Nullable Object> nightJson(NightSummary night) {
    return Json.object(
        "night", night.night(),
        "result", Morning.result(night),
        "baseline", night.baseline(),
        "candidate", night.candidate(),
        "n_tasks", night.tasks(),
        "tokens", night.tokens());
  }
}
