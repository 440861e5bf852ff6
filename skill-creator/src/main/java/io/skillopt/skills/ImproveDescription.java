package io.skillopt.skills;

import io.skillopt.api.Context;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.operation.Arguments;
import io.skillopt.api.operation.Result;
import io.skillopt.skills.DescriptionEditor.Proposal;
import io.skillopt.support.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries out {@code skill_improve_description}. */
final class ImproveDescription {
  private static final int MAX_EXAMPLES = 50;
  private static final int MAX_EXAMPLE_CHARS = 2000;
  private static final int MAX_OTHER_SKILLS = 20;
  private static final Pattern SEPARATOR = Pattern.compile("[\\n;；]");

  private final Context context;
  private final Map<String, @Nullable Object> data = new LinkedHashMap<>();
  private final List<String> figures = new ArrayList<>();

  ImproveDescription(Context context) {
    this.context = context;
  }

  Result run(Arguments arguments) throws IOException, InterruptedException {
    SkillPaths paths = new SkillPaths(context, arguments);
    Validation validation =
        Validation.of(paths.skillFile(arguments.text("path")), context.redactor()).orRefuse();
    SkillFile file = validation.file();
    String original = Texts.oneLine(validation.front().string("description"));
    List<String> usage = examples(arguments, "usage");
    if (usage.isEmpty()) {
      throw SkilloptException.refused(
          "invalid_argument", "usage needs at least one request that should load the skill");
    }
    if (!context.redactor().find(original).isEmpty()) {
      throw SkilloptException.refused(
          "secret_in_description",
          "the description in " + file.path() + " seems to hold a secret; remove it first");
    }
    SkillHost host =
        SkillHost.named(arguments.text("host")).orElseGet(() -> SkillHost.chosenIn(context));
    InstalledSkill skill = new InstalledSkill(validation.front().string("name"), original);
    data.put("path", file.path().toString());
    data.put("host", host.id());
    data.put("method", "offline");
    Proposal proposal = propose(skill, file, paths, usage, examples(arguments, "nearMisses"), host);
    boolean changed = !proposal.description().equals(original);
    Optional<Path> backup =
        changed && arguments.flag("commit")
            ? Optional.of(commit(validation, proposal.description()))
            : Optional.empty();

    data.put("original", original);
    data.put("proposed", proposal.description());
    data.put("shown", host.shown(proposal.description()));
    data.put("reasons", proposal.reasons());
    addCoverage(original, proposal.description(), String.join("\n", usage), host);
    data.put("changed", changed);
    data.put("committed", backup.isPresent());
    data.put("backup", backup.map(Path::toString).orElse(null));

    List<String> lines =
        new ArrayList<>(
            List.of(
                "Original: " + original,
                "Proposed: " + (changed ? proposal.description() : "no change"),
                ""));
    proposal.reasons().forEach(reason -> lines.add("- " + reason));
    lines.add("");
    lines.addAll(figures);
    if (context.layout().filter(layout -> !layout.showsSkillDescriptions()).isPresent()) {
      lines.add("Your agent may see only a skill's name, so let the name say what it is for.");
    }
    lines.add(
        backup
            .map(path -> "Wrote " + file.path() + "; the old file is " + path)
            .orElse(
                "Nothing was written." + (changed ? " Repeat with --commit to write it." : "")));
    return Result.of(data, String.join("\n", lines));
  }

  private List<String> examples(Arguments arguments, String parameter) {
    List<String> examples =
        arguments.list(parameter).stream()
            .flatMap(
                text ->
                    SEPARATOR.splitAsStream(
                        context.redactor().redact(text).text().replace("[REDACTED]", "")))
            .map(text -> Texts.oneLine(text).replaceFirst("^(?:[-*]|\\d+[.)]) ", ""))
            .filter(text -> !text.isEmpty())
            .distinct()
            .toList();
    if (examples.size() > MAX_EXAMPLES
        || examples.stream().anyMatch(text -> text.length() > MAX_EXAMPLE_CHARS)) {
      throw SkilloptException.refused(
          "input_too_large", parameter + " takes at most 50 requests of 2,000 characters");
    }
    return examples;
  }

  private Proposal propose(
      InstalledSkill skill,
      SkillFile file,
      SkillPaths paths,
      List<String> usage,
      List<String> nearMisses,
      SkillHost host)
      throws InterruptedException {
    Proposal offline = DescriptionEditor.extend(skill.description(), usage, host);
    Optional<ModelClient> model = ModelClient.of(context);
    if (model.isEmpty()) {
      if (!nearMisses.isEmpty()) {
        figures.add("The near misses were not used: they need a model backend.");
      }
      return offline;
    }
    try {
      List<InstalledSkill> others = others(skill, file, paths, String.join(" ", usage));
      DescriptionTuner.Tuned tuned =
          new DescriptionTuner(model.get(), host, skill, others).tune(usage, nearMisses);
      addRates(tuned, others.size());
      return tuned.proposal();
    } catch (BackendException e) {
      String note =
          "The model could not measure it ("
              + model.get().reason(e)
              + "), so this is the offline proposal.";
      return offline.with(List.of(note));
    }
  }

  /** Returns the user's skills most like this one; a copy of it would steal its triggers. */
  private List<InstalledSkill> others(
      InstalledSkill skill, SkillFile file, SkillPaths paths, String usage) {
    Path root = file.hasOwnFolder() ? SkillPaths.parent(file.folder()) : file.folder();
    Set<String> names = new HashSet<>(Set.of(skill.name()));
    return Stream.concat(Stream.of(root), paths.skillRoots().stream())
        .flatMap(each -> SkillPaths.children(each).stream())
        .map(InstalledSkill::fileOf)
        .filter(paths.reachable())
        .flatMap(entry -> InstalledSkill.at(entry).stream())
        .filter(other -> names.add(other.name()))
        .sorted(
            Comparator.comparingDouble(
                other ->
                    -Keywords.coverage(skill.description() + " " + usage, other.description())))
        .limit(MAX_OTHER_SKILLS)
        .map(
            other ->
                new InstalledSkill(
                    other.name(), context.redactor().redact(other.description()).text()))
        .toList();
  }

  private void addRates(DescriptionTuner.Tuned tuned, int otherSkills) {
    Map<String, Object> measurement = new LinkedHashMap<>();
    measurement.put("before", TriggerRates.of(tuned.before()).data());
    measurement.put("after", TriggerRates.of(tuned.after()).data());
    measurement.put(
        "held_out",
        tuned.before().stream()
            .map(TriggerProbe.Outcome::query)
            .map(
                query ->
                    Json.object("query", query.text(), "should_trigger", query.shouldTrigger()))
            .toList());
    measurement.put("model_labelled", tuned.modelLabelled());
    measurement.put("other_skills", otherSkills);
    data.put("method", "measured");
    data.put("measurement", measurement);
    figures.add(
        "On %s held-out queries (%s model-labelled), among %s:"
            .formatted(
                tuned.before().size(),
                tuned.modelLabelled(),
                Texts.count(otherSkills, "other skill")));
    figures.add("  before: " + TriggerRates.of(tuned.before()).text());
    figures.add("  after:  " + TriggerRates.of(tuned.after()).text());
  }

  private void addCoverage(String original, String proposed, String usage, SkillHost host) {
    double before = Keywords.coverage(usage, DescriptionEditor.inviting(original, host));
    double after = Keywords.coverage(usage, DescriptionEditor.inviting(proposed, host));
    List<String> missing = Keywords.missing(usage, DescriptionEditor.inviting(proposed, host));
    data.put("term_coverage", Json.object("before", before, "after", after, "missing", missing));
    figures.add(
        "Term coverage (the examples' words in what %s shows): %s%% before, %s%% after."
            .formatted(host.title, Math.round(before * 100), Math.round(after * 100)));
    List<String> hidden =
        Keywords.missing(
            DescriptionEditor.inviting(original, host).replaceFirst("\\S*\\.\\.\\.$", ""),
            host.shown(proposed));
    if (!hidden.isEmpty()) {
      figures.add("Kept, but now past the cut: " + String.join(", ", hidden) + ".");
    }
  }

  private static Path commit(Validation validation, String description) {
    SkillFile file = validation.file();
    String text =
        validation
            .front()
            .with("description", description)
            .orElseThrow(
                () ->
                    SkilloptException.failed(
                        "shared_description",
                        "the description in "
                            + file.path()
                            + " is a YAML anchor or alias; edit it by hand"));
    try {
      if (!SkillFile.read(file.path()).equals(file)) {
        throw SkilloptException.failed(
            "skill_changed", file.path() + " changed meanwhile; run this again");
      }
      SkillMetadata.parse(text);
    } catch (MalformedSkillException e) {
      throw SkilloptException.failed("invalid_skill", "nothing was written: " + e.reason(), e);
    }
    Path backup = file.backUp();
    file.replace(text);
    return backup;
  }
}
