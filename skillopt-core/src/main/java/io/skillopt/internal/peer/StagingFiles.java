package io.skillopt.internal.peer;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.skillopt.internal.adopt.Staging;
import io.skillopt.internal.adopt.StagingArea;
import io.skillopt.internal.domain.Audit;
import io.skillopt.internal.domain.NightReport;
import io.skillopt.internal.domain.NightSummary;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.domain.Target;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.internal.report.AuditView;
import io.skillopt.internal.report.HtmlReport;
import io.skillopt.internal.report.MarkdownReport;
import io.skillopt.internal.report.ReportModel;
import io.skillopt.internal.store.TrialJson;
import io.skillopt.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files of a staging folder, under SkillOpt-Sleep's names. */
public record StagingFiles(Workspace workspace, Audit audit) implements Staging.Contents {
  private static final String HTML = "report.html";
  private static final String MARKDOWN = "report.md";

  @Override
  public Map<String, String> reports(
      NightReport night, Path folder, List<Rule> staged, List<Rule> earlier) {
    ReportModel report =
        ReportModel.of(
            workspace,
            night,
            staged.stream().map(Rule::id).collect(Collectors.toSet()),
            earlier.stream().map(Rule::patch).toList(),
            audit);
    return Map.of(
        MARKDOWN,
        MarkdownReport.render(report),
        HTML,
        HtmlReport.render(report),
        "report.json",
        Json.pretty(json(report, folder)));
  }

  @Override
  public Map<String, byte[]> proposal(NightReport night, List<Rule> staged) {
    return Manifest.files(night, staged);
  }

  /** Returns a night's report: the page if there is one, or else the Markdown. */
  public static Optional<Path> report(Path folder) {
    return Stream.of(HTML, MARKDOWN).map(folder::resolve).filter(Files::isRegularFile).findFirst();
  }

  /** Returns what {@code run --json} prints, the names the peer's report has, and the rest. */
  private static Map<String, @Nullable Object> json(ReportModel report, Path folder) {
    NightReport night = report.night();
    Map<String, @Nullable Object> json = Json.object("format", "skillopt-report", "version", 1);
    json.putAll(RunJson.of(night));
    json.remove("adopted");
    json.putAll(
        Json.object(
            "staging_dir",
            folder,
            "staged_skills",
            report.findings().stream()
                .filter(finding -> finding.trial().isKept())
                .flatMap(finding -> finding.staged().stream())
                .filter(patch -> patch.target().kind() == Target.Kind.OWN_SKILL)
                .map(patch -> patch.target().name())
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
            report.findings().stream()
                .filter(finding -> !finding.staged().isEmpty())
                .map(
                    it ->
                        Json.object(
                            "rules",
                            it.staged().stream().map(Patch::id).toList(),
                            "diff",
                            it.diff()))
                .toList(),
            "pending_from_earlier",
            TrialJson.PATCH.write(report.earlier()),
            "audit",
            AuditView.json(report.audit()),
            "trend",
            report.trend().stream().map(StagingFiles::nightJson).toList()));
    return json;
  }

  private static Map<String, @Nullable Object> nightJson(NightSummary night) {
    return Json.object(
        "night", night.night(),
        "result", ReportModel.result(night),
        "baseline", night.baseline(),
        "candidate", night.candidate(),
        "n_tasks", night.tasks(),
        "tokens", night.tokens());
  }

  /** Returns the project that a night's report says it was written for. */
  public static Optional<Path> projectOf(StagingArea area, Path folder) throws IOException {
    try {
      Optional<byte[]> report = area.read(folder.resolve("report.json"));
      return report.isEmpty()
          ? Optional.empty()
          : Optional.of(Path.of(Json.parse(report.get()).get("project").text()))
              .filter(Path::isAbsolute);
    } catch (JsonProcessingException | IllegalArgumentException e) {
      return Optional.empty();
    }
  }
}
