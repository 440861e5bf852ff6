package io.skillopt.skills;

import io.skillopt.api.Context;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Arguments;
import io.skillopt.api.redact.Redactor;
import io.skillopt.api.source.SessionDigest;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What a skill is made from, redacted: a goal, a document, a session, or several of them.
 *
 * @param documentName the document's file name without its ending, or empty text
 * @param session the session's id, or empty text
 * @param branch the session's Git branch, or empty text
 */
record DraftInput(
    String goal,
    String document,
    String documentName,
    String session,
    String branch,
    List<SessionTurn> turns) {
  private static final int MAX_CHARS = 100_000;

  /** A file of running text that is longer than this is no short description of steps. */
  private static final int LONGEST_DESCRIPTION = 1500;

  static DraftInput of(Arguments arguments, Context context, SkillPaths paths) throws IOException {
    String goal = arguments.text("goal");
    String file = arguments.text("document");
    String id = arguments.text("session");
    boolean fromSession = arguments.flag("fromSession") || !id.isEmpty();
    List<SessionDigest> recent = fromSession ? context.sessions() : List.of();
    if (fromSession && id.isEmpty() && isSessionId(goal, recent)) {
      id = goal;
      goal = "";
    }
    if (Texts.oneLine(goal).isEmpty() && file.isEmpty() && !fromSession) {
      throw SkilloptException.refused(
          "invalid_argument",
          "describe the workflow as the goal, or give a document (--document) or a session (--from-session)");
    }
    if (file.isEmpty()
        && goal.matches("(?i)[^\\n\\x00]{1,250}\\.(?:md|markdown|txt|rst)")
        && (goal.matches("[!-~]+") || Files.isRegularFile(paths.typed(goal)))) {
      file = goal;
      goal = "";
    }
    String document = file.isEmpty() ? "" : readDocument(paths.path(file));
    if (goal.length() + document.length() + String.join("", arguments.list("answers")).length()
        > MAX_CHARS) {
      throw tooLong();
    }
    Redactor redactor = context.redactor();
    Optional<SessionDigest> session =
        fromSession ? Optional.of(session(id, recent)) : Optional.empty();
    return new DraftInput(
        redactor.redact(goal).text(),
        redactor.redact(document).text(),
        file.isEmpty()
            ? ""
            : redactor
                .redact(SkillPaths.name(paths.typed(file)))
                .text()
                .replaceFirst("\\.\\w+$", ""),
        session.map(SessionDigest::id).orElse(""),
        session.map(found -> redactor.redact(found.branch()).text()).orElse(""),
        session
            .map(found -> SessionTurn.of(found.redactedBy(redactor), context.steps(found.id())))
            .orElse(List.of()));
  }

  private static SkilloptException tooLong() {
    return SkilloptException.refused(
        "input_too_large",
        "a skill is made from at most 100,000 characters; give only the part that describes the workflow");
  }

  private static String readDocument(Path file) throws IOException {
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      throw SkilloptException.refused(
          "invalid_argument", "the document " + file + " is not a file that can be read");
    }
    if (Files.size(file) > 4L * MAX_CHARS) {
      throw tooLong();
    }
    try {
      String text = Files.readString(file);
      if (Texts.oneLine(text).isEmpty()) {
        throw SkilloptException.refused("invalid_argument", "the document " + file + " is empty");
      }
      return text;
    } catch (CharacterCodingException e) {
      throw SkilloptException.refused(
          "invalid_argument",
          file + " is not UTF-8 text; save it as Markdown or plain text in UTF-8");
    }
  }

  /** People type {@code --from-session ID}, which gives the id as the goal. */
  private static boolean isSessionId(String goal, List<SessionDigest> recent) {
    return goal.matches("(?=.*\\d)[0-9a-f]{6}[0-9a-f-]*")
        || recent.stream().anyMatch(session -> session.id().equals(goal));
  }

  private static SessionDigest session(String id, List<SessionDigest> recent) {
    return recent.stream()
        .sorted(Comparator.comparing(session -> !session.id().equals(id)))
        .filter(
            session ->
                id.isEmpty()
                    ? SessionTurn.of(session, List.of()).stream().anyMatch(SessionReader::hasWork)
                    : session.id().startsWith(id))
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

  /** Reads the goal and the document. The session is left to a model, or to its own reader. */
  Draft read() {
    Draft draft = new Draft();
    draft.chinese = Texts.isChinese(usersWords().replaceAll("(?s)```.*?```", ""));
    read(goal, false, !document.isEmpty() || !session.isEmpty(), draft);
    draft.summary = Markdown.header(document, "description");
    read(document, document.length() > LONGEST_DESCRIPTION, !session.isEmpty(), draft);
    if (draft.title.isEmpty() && !draft.documents.isEmpty()) {
      String title = Markdown.header(document, "title");
      draft.title = title.isEmpty() ? Texts.oneLine(documentName.replaceAll("[-_]", " ")) : title;
    }
    return draft;
  }

  private static void read(String text, boolean asWritten, boolean stepsFollow, Draft draft) {
    List<String> lines = Markdown.lines(text);
    if (asWritten || Markdown.isLaidOut(lines)) {
      DocumentReader.read(lines, draft);
    } else {
      GoalReader.read(Markdown.paragraphs(lines), stepsFollow, draft);
    }
  }

  /** Returns all that the user wrote, and nothing of the agent's. */
  String usersWords() {
    List<String> texts = new ArrayList<>(List.of(goal, document));
    for (SessionTurn each : turns) {
      texts.addAll(each.turn().prompts());
      texts.addAll(each.complaints());
    }
    return String.join("\n", texts);
  }
}
