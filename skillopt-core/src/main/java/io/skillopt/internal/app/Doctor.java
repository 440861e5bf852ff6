package io.skillopt.internal.app;

import static io.skillopt.internal.app.Diagnosis.Status.FAILED;
import static io.skillopt.internal.app.Diagnosis.Status.OK;
import static io.skillopt.internal.app.Diagnosis.Status.WARNING;

import io.skillopt.api.Context;
import io.skillopt.api.Provider;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.source.AgentLayout;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.Warning;
import io.skillopt.internal.documents.Document;
import io.skillopt.internal.documents.Links;
import io.skillopt.internal.documents.Targets;
import io.skillopt.internal.domain.Target;
import io.skillopt.internal.harvest.Intake;
import io.skillopt.internal.llm.ChosenBackend;
import io.skillopt.internal.settings.GateOptions;
import io.skillopt.internal.settings.Keys;
import io.skillopt.support.FrontMatter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Runs every check, whatever the earlier ones found. */
public final class Doctor {
  private static final int ROOM_FOR_A_RULE = 400;
  private static final int SKIPPED_FILES_SHOWN = 10;

  @FunctionalInterface
  private interface Step {
    void run() throws BackendException, InterruptedException;
  }

  private final Host host;
  private final Context context;
  private final List<Diagnosis> findings = new ArrayList<>();
  private String check = "";

  public Doctor(Host host) {
    this.host = host;
    context = host.context();
  }

  public List<Diagnosis> examine() throws InterruptedException {
    step("config", this::config);
    step("plugins", () -> host.plugins().problems().forEach(problem -> note(WARNING, problem)));
    step("project", this::folders);
    step("source", () -> host.sources().forEach(source -> source(source.name())));
    step("source", this::otherSources);
    step("backend", this::backends);
    step("gate", this::gate);
    step("target", () -> targets(Targets::memory));
    step("target", () -> targets(Targets::skill));
    return findings.stream().distinct().toList();
  }

  private void step(String name, Step step) throws InterruptedException {
    check = name;
    try {
      step.run();
    } catch (SkilloptException | BackendException | UncheckedIOException e) {
      note(FAILED, String.valueOf(e.getMessage()));
    }
  }

  private void note(Diagnosis.Status status, String message) {
    findings.add(new Diagnosis(check, status, context.redactor().redact(message).text()));
  }

  private void config() {
    if (host.settings().filesRead().isEmpty()) {
      note(OK, "no config file; defaults and flags apply");
    }
    host.settings().filesRead().forEach(file -> note(OK, "read " + file));
    host.settings().notices().forEach(notice -> note(WARNING, notice));
    if (context.get(Keys.VAL_FRACTION) + context.get(Keys.TEST_FRACTION) >= 1) {
      note(
          FAILED,
          "val_fraction and test_fraction leave nothing to train on; keep their sum below 1");
    }
    if (!context.get(Keys.EVOLVE_MEMORY) && !context.get(Keys.EVOLVE_SKILL)) {
      note(FAILED, "evolve_memory and evolve_skill are both off, so a rule has nowhere to go");
    }
  }

  private void folders() {
    if (Files.isDirectory(context.project())) {
      note(OK, context.project().toString());
    } else {
      note(FAILED, context.project() + " is not a folder; check --project");
    }
    requireWritable(host.stateDir());
    requireWritable(context.project().resolve(".skillopt-sleep"));
  }

  private void requireWritable(Path path) {
    Path existing = path;
    while (existing != null && !Files.exists(existing)) {
      existing = existing.getParent();
    }
    boolean blocked = existing != null && !existing.equals(path) && !Files.isDirectory(existing);
    if (existing == null || blocked || !Files.isWritable(existing)) {
      note(FAILED, path + " cannot be written; check " + existing);
    }
  }

  private Intake read(String source, int most) {
    try (Host one = host.with(Map.of(Keys.SOURCE.key(), source, Keys.MAX_SESSIONS.key(), most))) {
      return one.wiring().harvester().listing(false);
    }
  }

  private void source(String name) {
    int most = context.find(Keys.MAX_SESSIONS).orElse(1000);
    Intake intake = read(name, most);
    int found = intake.sessions().size();
    List<Warning> skipped = intake.skipped();
    if (found > 0) {
      note(
          OK,
          name
              + ": "
              + found
              + (found == most ? " or more" : "")
              + (found == 1 ? " session" : " sessions"));
    } else if (skipped.stream().noneMatch(warning -> warning.code().equals(Warning.NO_STORE))) {
      note(WARNING, name + ": no session in scope; check --project, or try --scope all");
    }
    skipped.stream()
        .limit(SKIPPED_FILES_SHOWN)
        .forEach(warning -> note(WARNING, name + ": " + warning));
    if (skipped.size() > SKIPPED_FILES_SHOWN) {
      note(
          WARNING,
          name
              + ": "
              + (skipped.size() - SKIPPED_FILES_SHOWN)
              + " more; skillopt sessions lists them all");
    }
  }

  /** Until the user has chosen a source, says which other agents have sessions of this project. */
  private void otherSources() {
    if (host.settings().values().containsKey(Keys.SOURCE.key())) {
      return;
    }
    for (Provider<?> provider : host.plugins().sources().providers()) {
      String name = provider.name();
      try {
        if (!context.get(Keys.SOURCE).contains(name) && !read(name, 1).sessions().isEmpty()) {
          note(OK, name + " has sessions too; read them with --source " + name);
        }
      } catch (SkilloptException e) {
        note(WARNING, name + " is not chosen, and could not be read: " + e.getMessage());
      }
    }
  }

  private void backends() throws BackendException, InterruptedException {
    for (ChosenBackend chosen : new LinkedHashSet<>(List.of(host.target(), host.optimizer()))) {
      chosen.backend().check();
      if (chosen.backend().isSimulated()) {
        note(
            WARNING,
            chosen.name()
                + " only simulates a model and proves nothing; choose a real one with --backend");
      } else {
        String model = chosen.model().isEmpty() ? "" : " with " + chosen.model();
        note(OK, chosen.name() + model + " is set up (no model was called)");
      }
    }
  }

  private void gate() {
    host.gate();
    if (GateOptions.of(context).on()) {
      note(OK, context.get(Keys.GATE));
    } else {
      note(WARNING, "gate_mode is " + context.get(Keys.GATE_MODE) + ", so edits are kept untested");
    }
  }

  /** Each source's agent takes rules in files of its own. */
  private void targets(Function<Targets, Optional<Target>> kind) {
    for (Host.Named<SessionSource> source : host.sources()) {
      kind.apply(host.wiring().targetsOf(source.plugin()))
          .ifPresent(target -> target(target, source));
    }
  }

  private void target(Target target, Host.Named<SessionSource> source) {
    Path file = target.path();
    String text = Document.read(target).text();
    requireWritable(file);
    boolean isSkill = target.isSkill();
    if (isSkill && !text.isBlank() && !describesItself(text)) {
      note(
          WARNING, file + " has no description in its front matter, so an agent may never load it");
    }
    AgentLayout layout = source.plugin().layout(context.project());
    List<Path> places = isSkill ? skillPlaces(layout, file) : layout.instructionFiles();
    Optional<String> unread =
        isSkill
            ? Optional.empty()
            : layout
                .limit()
                .objection(file, Document.read(target).bytes().length + ROOM_FOR_A_RULE);
    if (unread.isPresent()) {
      note(WARNING, source.name() + " would not read a new rule: " + unread.get());
    } else if (places.stream()
        .anyMatch(place -> Links.realPath(place).equals(Links.realPath(file)))) {
      note(
          OK,
          source.name()
              + " loads "
              + file
              + (Files.exists(file) ? "" : " (made at the first adoption)"));
    } else {
      note(WARNING, source.name() + " will not load " + file + "; it would load " + places.get(0));
    }
  }

  private static List<Path> skillPlaces(AgentLayout layout, Path file) {
    return layout.skillRoots().stream()
        .map(root -> root.resolve(Targets.skillName(file)).resolve("SKILL.md"))
        .toList();
  }

  private static boolean describesItself(String skill) {
    return FrontMatter.header(skill)
        .lines()
        .anyMatch(line -> line.matches("[\"']?description[\"']? *:.*"));
  }
}
