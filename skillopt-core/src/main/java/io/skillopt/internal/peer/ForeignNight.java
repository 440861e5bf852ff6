package io.skillopt.internal.peer;

import static io.skillopt.internal.documents.RuleText.folded;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.skillopt.api.SkilloptException;
import io.skillopt.internal.adopt.PendingRules;
import io.skillopt.internal.adopt.StagingArea;
import io.skillopt.internal.documents.Document;
import io.skillopt.internal.documents.Links;
import io.skillopt.internal.documents.RuleText;
import io.skillopt.internal.documents.Targets;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.domain.Target;
import io.skillopt.internal.store.RuleBook;
import io.skillopt.support.Hashes;
import io.skillopt.support.Json;
import io.skillopt.support.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Reads a staging folder that the rule book does not know: SkillOpt-Sleep's, or one that came with
 * a clone. None of it is trusted. Its targets must be files that the settings allow, and of its
 * proposed files only the rules in the block are taken, each vetted like a model's edit.
 */
public final class ForeignNight {
  private final Targets targets;
  private final Optional<Targets> defaultAgent;
  private final StagingArea area;
  private final Path folder;
  private final Map<String, String> hashes = new LinkedHashMap<>();
  private final List<Rule> rules = new ArrayList<>();
  private boolean proposes;

  private ForeignNight(
      StagingArea area, Targets targets, Optional<Targets> defaultAgent, Path folder) {
    this.area = area;
    this.targets = targets;
    this.defaultAgent = defaultAgent;
    this.folder = folder;
  }

  /**
   * Returns what a folder proposes, or empty if it never held a proposal.
   *
   * @param defaultAgent the targets of the default source, if that is installed
   */
  public static Optional<PendingRules.Foreign> read(
      StagingArea area, Targets targets, Optional<Targets> defaultAgent, Path folder)
      throws IOException {
    ForeignNight night = new ForeignNight(area, targets, defaultAgent, folder);
    try {
      night.readManifest();
    } catch (JsonProcessingException | IllegalArgumentException e) {
      throw SkilloptException.failed(
          "invalid_staging",
          folder + " has a manifest or report that cannot be read; delete the folder",
          e);
    }
    RuleBook.Folder known =
        new RuleBook.Folder(
            StagingArea.name(folder),
            true,
            night.hashes,
            night.rules.stream().map(Rule::id).toList());
    return night.proposes
        ? Optional.of(new PendingRules.Foreign(known, night.rules))
        : Optional.empty();
  }

  private void readManifest() throws IOException {
    if (!Files.exists(folder.resolve(Manifest.FILE))) {
      return;
    }
    Node manifest = Json.parse(file(Manifest.FILE));
    if (!manifest.get("schema").text().equals(Manifest.SCHEMA)
        || manifest.get("schema_version").integer() != Manifest.VERSION) {
      throw SkilloptException.failed(
          "invalid_staging",
          folder + " is not in version 2 of the staging format; run the night again");
    }
    boolean simulated = manifest.get("simulated").flag();
    readEntry(manifest.get("legacy").get("skill"), Target.Kind.SKILL, simulated);
    readEntry(manifest.get("legacy").get("memory"), Target.Kind.MEMORY, simulated);
    for (Node skill : manifest.get("skills").items()) {
      readEntry(skill, Target.Kind.OWN_SKILL, simulated);
    }
  }

  private void readEntry(Node entry, Target.Kind kind, boolean simulated) throws IOException {
    if (!entry.isPresent()) {
      return;
    }
    proposes = true;
    String livePath = Receipts.livePath(entry);
    List<Node> receipts = new Receipts(area).read(folder, kind == Target.Kind.OWN_SKILL);
    if (receipts.stream().map(Receipts::livePath).anyMatch(livePath::equals)) {
      return;
    }
    byte[] bytes = file(entry.get("proposed_file").text());
    if (!Hashes.sha256(bytes).equals(entry.get("sha256").text())) {
      throw refusal("has a proposed file that changed since staging");
    }
    Target target = allowedTarget(kind, Path.of(livePath), entry.get("live_realpath").text());
    Document live = Document.read(target);
    List<Patch> patches = live.editsTo(Document.of(target, bytes));
    boolean sameBlock =
        Hashes.sha256(live.bytes()).equals(entry.get("live_sha256").text())
            || (live.rules().isEmpty()
                && (kind == Target.Kind.OWN_SKILL || !Files.exists(target.path())))
            || explainedByReport(patches);
    for (Patch patch : patches) {
      Optional<String> objection = live.objection(patch, Integer.MAX_VALUE);
      if (objection.isPresent()) {
        throw refusal("proposes a rule that is " + objection.get());
      }
      if (sameBlock || patch.op() == Patch.Op.ADD) {
        rules.add(
            Rule.unmeasured(
                patch,
                "staged by SkillOpt-Sleep or on another machine; not measured here",
                new Rule.Staged(
                    StagingArea.name(folder),
                    "",
                    simulated,
                    Links.realPath(target.path()),
                    sameBlock ? live.blockHash() : "",
                    Integer.MAX_VALUE,
                    null)));
      }
    }
  }

  private Target allowedTarget(Target.Kind kind, Path path, String realPath) {
    boolean memory = kind == Target.Kind.MEMORY;
    Target target =
        new Target(kind, memory ? StagingArea.name(path) : Targets.skillName(path), path);

    if (!path.isAbsolute() || !(targets.allows(target) || defaultAgentAllows(target))) {
      throw refusal(
          "aims at "
              + RuleText.visible(path.toString())
              + ", which the settings do not allow"
              + " (if that is your file, pass --target-skill-path or --skill-root)");
    }
    if (!Links.realPath(path).toString().equals(realPath)) {
      throw refusal("aims at " + path + ", which now leads to another file");
    }
    // SkillOpt-Sleep always names CLAUDE.md, and a new one would switch off an AGENTS.md.
    Target chosen = memory && !Files.exists(path) ? targets.instructionFile() : target;
    // The clone that brought the proposal may have brought links and project settings too.
    if (!Links.isPlainDocument(area.project(), chosen.path())) {
      throw refusal(
          "aims at " + chosen.path() + ", which is not Markdown or leads out of the project");
    }
    return chosen;
  }

  /** SkillOpt-Sleep writes for the default source's agent, whichever source it read. */
  private boolean defaultAgentAllows(Target target) {
    return target.kind() == Target.Kind.MEMORY
        ? target.path().equals(area.project().resolve("CLAUDE.md"))
        : defaultAgent.filter(agent -> agent.allows(target)).isPresent();
  }

  /**
   * The manifest hashes whole files, so it cannot tell a hand edit outside the block from one
   * inside. The block is as it was if the night's own edits account for every difference.
   */
  private boolean explainedByReport(List<Patch> differences) throws IOException {
    byte[] report = area.read(folder.resolve("report.json")).orElse("{}".getBytes(UTF_8));
    List<Node> patches = Json.parse(report).get("edits").items();
    return differences.stream()
        .allMatch(difference -> patches.stream().anyMatch(patch -> explains(patch, difference)));
  }

  private static boolean explains(Node patch, Patch difference) {
    String content = folded(patch.get("content").text());
    if (difference.op() == Patch.Op.ADD) {
      return content.endsWith(folded(difference.content()));
    }
    String anchor = folded(patch.get("anchor").text());
    return !patch.get("op").text().equals("add")
        && folded(difference.anchor()).contains(anchor.isEmpty() ? content : anchor);
  }

  private byte[] file(String name) throws IOException {
    Path file = folder.resolve(name);
    byte[] bytes =
        (folder.equals(file.getParent()) ? area.read(file) : Optional.<byte[]>empty())
            .orElseThrow(() -> refusal("lacks a file that its manifest names"));
    hashes.put(name, Hashes.sha256(bytes));
    return bytes;
  }

  private SkilloptException refusal(String fault) {
    return SkilloptException.refused(
        "adoption_refused",
        "the proposal in " + folder + " " + fault + "; delete that folder to discard it");
  }
}
