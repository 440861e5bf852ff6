package io.skillopt.internal.commands;

import io.skillopt.internal.adopt.PendingRules;
import io.skillopt.internal.adopt.StagingArea;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Rules;
import io.skillopt.internal.documents.Targets;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.peer.Receipts;
import io.skillopt.internal.peer.StagingFiles;
import io.skillopt.internal.store.RuleJson;
import io.skillopt.support.Json;
import io.skillopt.support.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What {@code status} says about staging. */
public final class StagingStatus {
  private StagingStatus() {}

  /** Returns SkillOpt-Sleep's staging keys, with {@code pending} and {@code latest_report}. */
  public static Map<String, @Nullable Object> of(Host host) throws IOException {
    StagingArea area = new Rules(host).area();
    PendingRules pending = new Rules(host).read();
    Optional<Path> latest = area.latest();
    List<Rule> proven = pending.rules().stream().filter(rule -> !rule.isUnproven()).toList();
    List<Node> receipts =
        latest.isEmpty() ? List.of() : new Receipts(area).read(latest.get(), true);
    Map<String, @Nullable Object> status =
        Json.object(
            "latest_staging", latest.map(Path::toString).orElse(null),
            "staged_skills",
                proven.stream()
                    .filter(Rule::isOwnSkill)
                    .map(rule -> rule.target().name())
                    .distinct()
                    .toList(),
            "adopted_skills",
                receipts.stream()
                    .map(it -> Targets.skillName(Path.of(Receipts.livePath(it))))
                    .toList(),
            "has_managed_proposal", proven.stream().anyMatch(rule -> !rule.isOwnSkill()),
            "pending", pending.rules().stream().map(RuleJson::summary).toList(),
            "latest_report", latest.flatMap(StagingFiles::report).map(Path::toString).orElse(null));
    pending.problem().ifPresent(problem -> host.warn(String.valueOf(problem.getMessage())));
    if (latest.isPresent() && !isJson(area.read(latest.get().resolve(StagingArea.MANIFEST)))) {
      status.put(
          "staging_error", latest.get() + " has a manifest that cannot be read; delete the folder");
    }
    if (Files.exists(host.state().journal().path())) {
      host.warn("an adoption is under way or was cut short; `skillopt history` settles it");
    }
    return status;
  }

  private static boolean isJson(Optional<byte[]> bytes) {
    try {
      return Json.parse(bytes.orElse(new byte[0])).isPresent();
    } catch (IOException e) {
      return false;
    }
  }
}
