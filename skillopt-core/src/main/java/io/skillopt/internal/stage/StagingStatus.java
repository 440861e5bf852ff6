package io.skillopt.internal.stage;

import io.skillopt.internal.document.Targets;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.io.Json;
import io.skillopt.internal.io.Node;
import io.skillopt.internal.report.Reports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code status} says about staging. */
public final class StagingStatus {
  private StagingStatus() {}

  /** Returns SkillOpt-Sleep's staging keys, with {@code pending} and {@code latest_report}. */
  public static Map<String, @Nullable Object> of(Host host) throws IOException {
    StagingArea area = StagingArea.of(host);
    Pending pending = Pending.read(host);
    Optional<Path> latest = area.latest();
    List<Proposal> proven = pending.rules().stream().filter(rule -> !rule.isUnproven()).toList();
    List<Node> receipts =
        latest.isEmpty() ? List.of() : new Receipts(area).read(latest.get(), true);
    Map<String, @Nullable Object> status =
        Json.object(
            "latest_staging", latest.map(Path::toString).orElse(null),
            "staged_skills",
                proven.stream()
                    .filter(Proposal::isOwnSkill)
                    .map(rule -> rule.target().name())
                    .distinct()
                    .toList(),
            "adopted_skills",
                receipts.stream()
                    .map(it -> Targets.skillName(Path.of(Receipts.livePath(it))))
                    .toList(),
            "has_managed_proposal", proven.stream().anyMatch(rule -> !rule.isOwnSkill()),
            "pending", pending.rules().stream().map(Proposal::summary).toList(),
            "latest_report",
                latest.flatMap(StagingStatus::report).map(Path::toString).orElse(null));
    pending.problem().ifPresent(problem -> host.warn(String.valueOf(problem.getMessage())));
    if (latest.isPresent() && !isJson(area.read(latest.get().resolve(Manifest.FILE)))) {
      status.put(
          "staging_error", latest.get() + " has a manifest that cannot be read; delete the folder");
    }
    if (Files.exists(Ledger.journal(host))) {
      host.warn("an adoption is under way or was cut short; `skillopt history` settles it");
    }
    return status;
  }

  /** Returns a night's report: the page if there is one, or else the Markdown. */
  public static Optional<Path> report(Path folder) {
    return Stream.of(Reports.HTML, Reports.MARKDOWN)
        .map(folder::resolve)
        .filter(Files::isRegularFile)
        .findFirst();
  }

  private static boolean isJson(Optional<byte[]> bytes) {
    try {
      return Json.parse(bytes.orElse(new byte[0])).isPresent();
    } catch (IOException e) {
      return false;
    }
  }
}
