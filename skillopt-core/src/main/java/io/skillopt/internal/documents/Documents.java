package io.skillopt.internal.documents;

import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Target;
import io.skillopt.internal.llm.Prompts;
import io.skillopt.support.FrontMatter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that an agent would load, live or with patches applied.
 *
 * @param memory the instruction file that takes standing rules
 * @param others the further instruction files, and skills that a candidate brings
 * @param editable those of the first two that reflection may change
 */
public record Documents(
    Document memory, Optional<Document> skill, List<Document> others, List<Target> editable) {

  public Stream<Document> all() {
    return Stream.of(Stream.of(memory), others.stream(), skill.stream()).flatMap(each -> each);
  }

  public boolean has(Path file) {
    Path real = Links.realPath(file);
    return all().anyMatch(document -> Links.realPath(document.target().path()).equals(real));
  }

  /** Returns these with the instruction files that another agent loads besides. */
  public Documents and(Documents other) {
    Stream<Document> more =
        other
            .all()
            .filter(document -> !document.target().isSkill() && !has(document.target().path()));
    return new Documents(memory, skill, Stream.concat(others.stream(), more).toList(), editable);
  }

  /** Returns the documents for a study of one of the user's own skills, which alone may change. */
  public Documents focusedOn(Target ownSkill) {
    return new Documents(memory, Optional.of(Document.read(ownSkill)), others, List.of(ownSkill));
  }

  public Documents with(List<Patch> patches) {
    UnaryOperator<Document> edited =
        document ->
            document.apply(
                patches.stream().filter(patch -> isFor(patch.target(), document)).toList());
    Stream<Document> further =
        patches.stream()
            .map(Patch::target)
            .distinct()
            .filter(target -> all().noneMatch(document -> isFor(target, document)))
            .map(Document::read);
    return new Documents(
        edited.apply(memory),
        skill.map(edited),
        Stream.concat(others.stream(), further).map(edited).toList(),
        editable);
  }

  /** Returns the document behind a target, reading it if it is not among these. */
  public Document of(Target target) {
    return all()
        .filter(document -> isFor(target, document))
        .findFirst()
        .orElseGet(() -> Document.read(target));
  }

  /** Returns the instruction files, or the skills, as one text for a prompt. */
  public String show(boolean skills, Prompts prompts, int maxChars) {
    List<Document> shown = all().filter(document -> document.target().isSkill() == skills).toList();
    int share = maxChars / Math.max(1, shown.size() - 1);
    return shown.stream()
        .map(document -> show(document, prompts, document == shown.get(0) ? maxChars : share))
        .filter(text -> !text.isEmpty())
        .collect(Collectors.joining("\n\n"));
  }

  /** Returns the hand-written text, cut if long, and then every learned rule. */
  public static String show(Document document, Prompts prompts, int maxChars) {
    String text = document.handWritten().replace("\r\n", "\n").strip();
    // A skill's front matter is for the catalog; an instruction file's says where it holds.
    String written =
        prompts.cut(document.target().isSkill() ? FrontMatter.body(text).strip() : text, maxChars);
    return document.rules().isEmpty()
        ? written
        : (written + "\n\nLearned rules:\n- " + String.join("\n- ", document.rules())).strip();
  }

  private static boolean isFor(Target target, Document document) {
    return target.path().equals(document.target().path());
  }
}
