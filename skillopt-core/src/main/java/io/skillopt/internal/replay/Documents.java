package io.skillopt.internal.replay;

import io.skillopt.internal.document.Document;
import io.skillopt.internal.document.Targets;
import io.skillopt.internal.model.Edit;
import io.skillopt.internal.model.Target;
import io.skillopt.internal.prompt.Prompts;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The instruction file and the skill as an agent would have them, live or with edits applied.
 *
 * @param editable those of the two that may be changed
 */
public record Documents(Document memory, Optional<Document> skill, List<Target> editable) {
  public static Documents read(Targets targets) {
    return new Documents(
        Document.read(targets.instructionFile()),
        targets.skill().map(Document::read),
        Stream.concat(targets.memory().stream(), targets.skill().stream()).toList());
  }

  /** Returns the documents for a study of one of the user's own skills, which alone may change. */
  public Documents focusedOn(Target ownSkill) {
    return new Documents(memory, Optional.of(Document.read(ownSkill)), List.of(ownSkill));
  }

  public Documents with(List<Edit> edits) {
    UnaryOperator<Document> edited =
        document ->
            document.apply(
                edits.stream().filter(edit -> edit.target().equals(document.target())).toList());
    return new Documents(edited.apply(memory), skill.map(edited), editable);
  }

  /** Returns the document behind one of {@link #editable()}. */
  public Document of(Target target) {
    return skill.filter(document -> document.target().equals(target)).orElse(memory);
  }

  /** Returns the hand-written text, cut if long, and then every learned rule. */
  public static String show(Document document, Prompts prompts, int maxChars) {
    String written = prompts.cut(body(document), maxChars);
    if (document.rules().isEmpty()) {
      return written;
    }
    return (written + "\n\nLearned rules:\n- " + String.join("\n- ", document.rules())).strip();
  }

  /** Leaves out a skill's front matter, which agents read for the catalog and not for the task. */
  private static String body(Document document) {
    String text = document.handWritten().replace("\r\n", "\n").strip();
    int end = text.startsWith("---\n") ? text.indexOf("\n---", 3) : -1;
    return end < 0 ? text : text.substring(end + 4).strip();
  }
}
