package io.skillopt.skills;

import io.skillopt.api.Context;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Arguments;
import io.skillopt.api.redact.Redactor;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Turn;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What a skill is made from, redacted: a goal, and perhaps a document and a session. */
record Material(String goal, String document, Optional<SessionDigest> session) {
  private static final int MAX_CHARS = 100_000;

  static Material of(Arguments arguments, Context context) throws IOException {
    String goal = arguments.text("goal");
    String file = arguments.text("document");
    if (Prose.oneLine(goal).isEmpty()) {
      throw SkilloptException.refused("invalid_argument", "goal is blank; describe the workflow");
    }
    if (file.isEmpty()
        && goal.matches("(?i)[^\\n\\x00]{1,250}\\.(?:md|markdown|txt|rst)")
        && (goal.matches("[!-~]+")
            || Files.isRegularFile(new Places(context, arguments).resolve(goal)))) {
      file = goal;
      goal = "";
    }
    String document = file.isEmpty() ? "" : readDocument(file, arguments, context);
    if (goal.length() + document.length() + String.join("", arguments.list("answers")).length()
        > MAX_CHARS) {
      throw tooLong();
    }
    boolean wanted = arguments.flag("fromSession") || !arguments.text("session").isEmpty();
    Redactor redactor = context.redactor();
    return new Material(
        redactor.redact(goal).text(),
        redactor.redact(document).text(),
        wanted
            ? Optional.of(session(arguments.text("session"), context).redactedBy(redactor))
            : Optional.empty());
  }

  private static SkilloptException tooLong() {
    return SkilloptException.refused(
        "input_too_large",
        "a skill is made from at most 100,000 characters; give only the part that describes the workflow");
  }

  private static String readDocument(String argument, Arguments arguments, Context context)
      throws IOException {
    Path file = new Places(context, arguments).path(argument);
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      throw SkilloptException.refused(
          "invalid_argument", "the document " + file + " is not a file that can be read");
    }
    if (Files.size(file) > 4L * MAX_CHARS) {
      throw tooLong();
    }
    try {
      String text = Files.readString(file);
      if (Prose.oneLine(text).isEmpty()) {
        throw SkilloptException.refused("invalid_argument", "the document " + file + " is empty");
      }
      return text;
    } catch (CharacterCodingException e) {
      throw SkilloptException.refused(
          "invalid_argument",
          file + " is not UTF-8 text; save it as Markdown or plain text in UTF-8");
    }
  }

  private static SessionDigest session(String id, Context context) {
    return context.sessions().stream()
        .filter(
            session -> id.isEmpty() ? SessionReader.hasWork(session) : session.id().startsWith(id))
        .findFirst()
        .orElseThrow(
            () ->
                SkilloptException.failed(
                    "no_session",
                    (id.isEmpty()
                            ? "no recent session of this project holds a workflow"
                            : "no recent session of this project has that id")
                        + "; 'skillopt sessions' lists them, and --source chooses the agent"));
  }

  Draft read() {
    Draft draft = new Draft();
    String typed =
        session.stream()
            .flatMap(each -> each.turns().stream())
            .flatMap(turn -> turn.prompts().stream())
            .collect(Collectors.joining("\n"));
    draft.chinese =
        Prose.isChinese((goal + "\n" + document + "\n" + typed).replaceAll("(?s)```.*?```", ""));
    new DocumentReader(draft).read(goal, !document.isEmpty() || session.isPresent());
    new DocumentReader(draft).read(document, session.isPresent());
    session.ifPresent(new SessionReader(draft)::read);
    if (session.isPresent()
        && draft.items(Part.STEPS).size() > 1
        && Subject.coverage(draft.texts(Part.STEPS).get(0), draft.headline) == 1
        && draft.items(Part.STEPS).get(0).detail.isEmpty()) {
      draft.items(Part.STEPS).remove(0); // It only announced the work.
    }
    if (session.isEmpty() && document.isEmpty()) {
      addUnsaidStep(draft);
    }
    return draft;
  }

  /** In "translate the article, then proofread it" the headline is itself a step. */
  private static void addUnsaidStep(Draft draft) {
    List<Draft.Item> steps = draft.items(Part.STEPS);
    String said = String.join(" ", draft.texts(Part.STEPS));
    boolean around = said.matches("(?is)[^.]* first\\..*|(?:after|once|when done).*|.{0,6}完成?后.*");
    if (around && steps.size() <= 2 && Grammar.of(draft.headline).isAction(draft.headline)) {
      steps.add(said.contains(" first.") ? 1 : 0, new Draft.Item(Prose.sentence(draft.headline)));
    }
  }

  /** Returns all of it as one text for a model. */
  String text() {
    List<String> lines = new ArrayList<>(List.of(goal, document));
    for (Turn turn : session.map(SessionDigest::turns).orElse(List.of())) {
      turn.prompts().forEach(prompt -> lines.add("User: " + Prose.shorten(prompt, 1500)));
      lines.add("Agent: " + Prose.shorten(turn.answer(), 500));
      turn.feedback().forEach(item -> lines.add("User's feedback: " + item.text()));
    }
    return String.join("\n", lines).strip();
  }
}
