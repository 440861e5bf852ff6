package io.skillopt.skills;

import io.skillopt.api.Context;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.BackendException;
import io.skillopt.api.operation.Arguments;
import io.skillopt.api.operation.Result;
import io.skillopt.skills.DraftQuestions.Question;
import io.skillopt.support.Json;
import io.skillopt.support.RealPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Carries out {@code skill_new}. */
final class NewSkill {
  private final Context context;

  NewSkill(Context context) {
    this.context = context;
  }

  Result run(Arguments arguments) throws IOException, InterruptedException {
    SkillPaths paths = new SkillPaths(context, arguments);
    Path root = paths.rootFor(arguments.text("outputDir"));
    String name = givenName(arguments.text("name"));
    DraftInput input = DraftInput.of(arguments, context, paths);
    Draft draft = input.read();
    boolean confirm = arguments.flag("confirm");
    boolean refined = false;
    Optional<ModelClient> model = ModelClient.of(context);
    if (model.isPresent()) {
      try {
        refined = ModelDrafter.refine(draft, input, model.get());
      } catch (BackendException e) {
        draft.notes.add(
            "The model could not be used (%s), so this is the offline draft."
                .formatted(model.get().reason(e)));
        // Once written, this draft would stand in the way of the one that is still to come.
        confirm &= !e.isPending();
      }
    }
    if (!refined) {
      SessionReader.read(input, draft);
    }
    DraftQuestions asking = new DraftQuestions(draft);
    asking.answer(
        arguments.list("answers").stream()
            .map(answer -> context.redactor().redact(answer).text())
            .toList());
    draft.name = name.isEmpty() ? draft.name : name;
    List<Question> questions = asking.questions();
    boolean empty =
        !draft.has(Section.STEPS) && !draft.has(Section.RULES) && draft.documents.isEmpty();
    if (empty && draft.title.isEmpty() && !input.session().isEmpty()) {
      throw SkilloptException.failed(
          "no_session",
          "the session %s gave no steps; give a goal, or another --session. %s"
              .formatted(input.session(), String.join(" ", draft.notes))
              .strip());
    }
    if (empty && !draft.title.isEmpty()) {
      draft.add(Section.STEPS, Texts.sentence(draft.title));
      draft.notes.add(
          "No steps were given, so the skill says little until the first question is answered.");
    }
    String content = SkillWriter.write(draft);
    if (content.contains("[REDACTED]")) {
      draft.notes.add("A secret was replaced by [REDACTED]; name an environment variable there.");
    }

    Path file = root.resolve(SkillNames.name(draft)).resolve(SkillPaths.SKILL_FILE);
    Optional<Path> taken = sameName(root, SkillNames.name(draft));
    if (confirm && taken.isPresent()) {
      throw SkilloptException.refused(
          "skill_exists",
          taken.get() + " already exists and is never overwritten; give another name");
    }
    taken.ifPresent(
        path -> draft.notes.add(path + " already exists, so this skill needs another name."));
    if (confirm) {
      write(file, content);
      draft.notes.addAll(Validation.of(file, context.redactor()).warnings());
    }

    Map<String, Object> data = new LinkedHashMap<>();
    data.put("written", confirm);
    data.put("path", file.toString());
    data.put("name", SkillNames.name(draft));
    data.put("method", refined ? "model" : "offline");
    data.put("session", input.session());
    data.put("draft", data(draft));
    data.put(
        "questions",
        questions.stream()
            .map(each -> Json.object("id", each.id(), "question", each.text()))
            .toList());
    data.put("notes", List.copyOf(draft.notes));
    data.put("content", content);
    String heading = confirm ? "Wrote " + file : "Draft of " + file + " (not written)";
    return Result.of(
        data,
        (heading + "\n\n" + content + "\n" + remarks(draft, questions, confirm)).stripTrailing());
  }

  private static String givenName(String name) {
    if (!name.isEmpty() && (!Validation.isKebabCase(name) || name.length() > HostRules.MAX_NAME)) {
      String slug = SkillNames.slug(name);
      throw SkilloptException.refused(
          "invalid_argument",
          "name must be at most 64 lower-case letters, digits and single hyphens, such as "
              + (slug.isEmpty() ? "weekly-report" : slug));
    }
    return name;
  }

  /** Finds what already goes by this name, as a folder, as a file or in its frontmatter. */
  private static Optional<Path> sameName(Path root, String name) {
    return SkillPaths.children(root).stream()
        .filter(
            each ->
                List.of(name, name + ".md").contains(SkillPaths.name(each))
                    || InstalledSkill.at(each)
                        .filter(skill -> skill.name().equals(name))
                        .isPresent())
        .findFirst();
  }

  private static void write(Path file, String content) {
    Path folder = SkillPaths.parent(file);
    try {
      Files.createDirectories(RealPaths.of(SkillPaths.parent(folder)));
      Files.createDirectory(folder); // Fails if another writer got there first.
      Path draft = folder.resolve(".draft.tmp");
      Files.writeString(draft, content);
      Files.move(draft, file);
    } catch (IOException e) {
      throw SkillPaths.cannotWrite(file, e);
    }
  }

  private static Map<String, Object> data(Draft draft) {
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("description", DraftDescription.of(draft));
    data.put("language", draft.chinese ? "zh" : "en");
    data.put("steps", draft.all(Section.STEPS));
    data.put("rules", draft.all(Section.RULES));
    data.put("tools", draft.tools());
    data.put("inputs", draft.all(Section.INPUTS));
    data.put("outputs", draft.all(Section.OUTPUTS));
    return data;
  }

  private static String remarks(Draft draft, List<Question> questions, boolean written) {
    List<String> lines = new ArrayList<>();
    draft.notes.forEach(note -> lines.add("Note: " + note));
    if (!questions.isEmpty()) {
      lines.add(
          written ? "It does not yet say:" : "Questions (answer any with --answer \"ID: TEXT\"):");
      questions.forEach(question -> lines.add("  " + question.id() + ": " + question.text()));
    }
    if (!written) {
      lines.add("Repeat with --confirm to write it.");
    }
    return String.join("\n", lines);
  }
}
