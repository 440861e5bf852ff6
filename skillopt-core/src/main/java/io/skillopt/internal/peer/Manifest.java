package io.skillopt.internal.peer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.internal.adopt.Revision;
import io.skillopt.internal.adopt.StagingArea;
import io.skillopt.internal.domain.NightReport;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.domain.Target;
import io.skillopt.internal.store.RuleJson;
import io.skillopt.support.Hashes;
import io.skillopt.support.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a night's proposed files and their manifest, in SkillOpt-Sleep's layout. */
final class Manifest {
  static final String FILE = StagingArea.MANIFEST;
  static final String SCHEMA = "skillopt-sleep-staging";
  static final int VERSION = 2;

  private Manifest() {}

  /** Returns the files by name, the manifest last. Only proven rules are in a proposed file. */
  static Map<String, byte[]> files(NightReport night, List<Rule> rules) {
    Map<String, byte[]> files = new LinkedHashMap<>();
    Map<String, Map<String, @Nullable Object>> legacy = new LinkedHashMap<>();
    List<Map<String, @Nullable Object>> skills = new ArrayList<>();
    for (Revision revision :
        Revision.of(rules.stream().filter(rule -> !rule.isUnproven()).toList())) {
      Target target = revision.target();
      String file = proposedFile(target);
      if (files.containsKey(file) || target.kind() == Target.Kind.PERSONAL) {
        // SkillOpt-Sleep knows one file of each kind, so a further one is only there to look at.
        files.put(
            "proposed_" + files.size() + "_" + target.path().getFileName(),
            revision.after().bytes());
        continue;
      }
      files.put(file, revision.after().bytes());
      Map<String, @Nullable Object> entry =
          Json.object(
              "proposed_file",
              file,
              "sha256",
              Hashes.sha256(revision.after().bytes()),
              "live_sha256",
              Files.exists(target.path()) ? Hashes.sha256(revision.before().bytes()) : "",
              "live_realpath",
              revision.realPath());
      if (target.kind() == Target.Kind.OWN_SKILL) {
        entry.putAll(Json.object("skill_name", target.name(), "live_skill_path", target.path()));
        skills.add(entry);
      } else {
        entry.put("live_path", target.path());
        legacy.put(target.kind() == Target.Kind.MEMORY ? "memory" : "skill", entry);
      }
    }
    Map<String, @Nullable Object> manifest =
        Json.object(
            "schema", SCHEMA,
            "schema_version", VERSION,
            "live_skill_path", livePath(rules, Target.Kind.SKILL),
            "live_memory_path", livePath(rules, Target.Kind.MEMORY),
            "has_skill", false,
            "has_memory", false,
            "has_managed_skill", legacy.containsKey("skill"),
            "has_managed_memory", legacy.containsKey("memory"),
            "accepted", !files.isEmpty(),
            "simulated", night.simulated(),
            "rules", rules.stream().map(RuleJson::summary).toList());
    if (!legacy.isEmpty()) {
      manifest.put("legacy", legacy);
    }
    if (!skills.isEmpty()) {
      manifest.put("skills", skills);
      manifest.put("skill_roots", skillRoots(rules));
    }
    files.put(FILE, Json.pretty(manifest).getBytes(UTF_8));
    return files;
  }

  private static String proposedFile(Target target) {
    return switch (target.kind()) {
      case MEMORY, PERSONAL -> "proposed_CLAUDE.md";
      case SKILL -> "proposed_SKILL.md";
      case OWN_SKILL -> "proposed_SKILL." + target.name() + ".md";
    };
  }

  private static String livePath(List<Rule> rules, Target.Kind kind) {
    return rules.stream()
        .map(Rule::target)
        .filter(target -> target.kind() == kind)
        .map(target -> target.path().toString())
        .findFirst()
        .orElse("");
  }

  private static List<Path> skillRoots(List<Rule> rules) {
    return rules.stream()
        .filter(Rule::isOwnSkill)
        .map(rule -> rule.target().path().resolve("../..").normalize())
        .distinct()
        .toList();
  }
}
