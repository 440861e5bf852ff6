package io.skillopt.skills;

import io.skillopt.skills.Markdown.Block;
import io.skillopt.skills.Markdown.Kind;
import io.skillopt.skills.Markdown.Section;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Reads a description or a document into a draft. Lists, code and tables are kept as written, and
 * so is any section whose role is not recognised; only a document's own furniture is left out.
 */
final class DocumentReader {
  private static final Pattern FURNITURE =
      Prose.pattern(
          "(?:table of )?contents|toc|licen[sc]e|authors?|contributors|acknowledge?ments|(?:revision|document|change) history|目录|修订(?:记录|历史)|版本历史|作者");
  private static final Pattern REFERENCE =
      Prose.pattern(
          "overview|purpose|introduction|^summary|^about|^goal|troubleshoot|roll(?:ing)? ?back|faq|example|background|reference|appendix|template|contact|see also|known issue|common |^if |^when |goes wrong",
          "概述|简介|目的|目标|回滚|常见问题|示例|背景|参考|附录|模板|联系|故障|如果");
  private static final Pattern NUMBERING =
      Prose.pattern(
          "(?:step|phase) \\d+ ?[:.)—–-]? *|\\d+(?:[.)、]\\d*)+ *|第[一二三四五六七八九十\\d]+步[：:、 ]*|步骤 ?[一二三四五六七八九十\\d]+[：:、. ]*|[一二三四五六七八九十]、 *");

  private final Draft draft;
  private final ProseReader prose;

  DocumentReader(Draft draft) {
    this.draft = draft;
    prose = new ProseReader(draft);
  }

  /** Reads a text; {@code stepsFollow} says that the steps will come from somewhere else. */
  void read(String text, boolean stepsFollow) {
    List<Section> sections = Markdown.sections(Markdown.lines(text));
    if (sections.size() == 2 && part(sections.get(1)).isEmpty()) {
      readBlocks(sections.get(0).lines(), Part.STEPS, true);
      Opening.setHeadline(sections.get(1).title(), draft);
      sections = Markdown.sections(sections.get(1).lines());
    }
    readSections(sections, stepsFollow, false);
  }

  private void readSections(List<Section> sections, boolean stepsFollow, boolean underSteps) {
    List<Section> headed = sections.subList(1, sections.size());
    boolean labelled = headed.stream().anyMatch(each -> part(each).equals(Optional.of(Part.STEPS)));
    List<Section> stages =
        headed.stream().filter(each -> isStage(each, labelled, underSteps)).toList();
    if (labelled || !stages.isEmpty()) {
      keepIntroduction(sections.get(0).lines());
    } else {
      readBlocks(sections.get(0).lines(), Part.STEPS, stepsFollow);
    }
    for (Section section : headed) {
      String title = title(section);
      Part part = part(section).orElse(null);
      if (FURNITURE.matcher(title).matches()) {
        draft.notes.add("Left out the document's section \"" + title + "\".");
      } else if (part == Part.STEPS || stages.equals(List.of(section))) {
        readSections(Markdown.sections(section.lines()), false, true);
      } else if (part != null) {
        readBlocks(section.lines(), part, false);
      } else if (stages.contains(section)) {
        Draft.Item stage = draft.add(Part.STEPS, "**" + title.replace("**", "") + "**");
        stage.detail.addAll(Markdown.flattened(section.lines()));
      } else if (!section.lines().isEmpty()) {
        takeTriggers(section.lines());
        draft.asides.add(new Draft.Aside(title, section.lines(), !draft.has(Part.STEPS)));
      }
    }
  }

  private static String title(Section section) {
    return Prose.bare(Prose.without(NUMBERING, section.title()));
  }

  private static Optional<Part> part(Section section) {
    String title = title(section);
    boolean steps =
        title.matches("(?i)\\w+ (?:steps|procedure)|.{2,4}步骤") && !REFERENCE.matcher(title).find();
    return steps ? Optional.of(Part.STEPS) : Part.labelled(title);
  }

  /** Returns whether a section is one stage of the work, and not something to look up. */
  private static boolean isStage(Section section, boolean stepsAreLabelled, boolean underSteps) {
    String title = title(section);
    if (part(section).isPresent() || FURNITURE.matcher(title).matches()) {
      return false;
    }
    if (section.title().matches("(?i)(?:step \\d|第.{1,2}步).*")) {
      return true;
    }
    if (stepsAreLabelled || REFERENCE.matcher(title).find()) {
      return false;
    }
    return underSteps
        || Clauses.isOrder(title)
        || Markdown.blocks(section.lines()).stream()
            .anyMatch(block -> block.kind() == Kind.NUMBERED || Clauses.isOrder(block.text()));
  }

  private void keepIntroduction(List<String> lines) {
    takeTriggers(lines);
    if (!lines.isEmpty()) {
      draft.intro.add(String.join("\n", lines));
    }
  }

  /** An occasion belongs in the description, even if the text that gives it is kept whole. */
  private void takeTriggers(List<String> lines) {
    Markdown.blocks(lines).stream()
        .filter(block -> block.kind() == Kind.PARAGRAPH && !draft.has(Part.STEPS))
        .flatMap(block -> Prose.sentences(block.text()).stream())
        .flatMap(sentence -> Opening.useWhen(sentence).stream())
        .forEach(occasion -> draft.add(Part.TRIGGER, occasion));
  }

  private void readBlocks(List<String> lines, Part section, boolean stepsFollow) {
    List<Block> blocks = Markdown.blocks(lines);
    boolean numbered = blocks.stream().anyMatch(block -> block.kind() == Kind.NUMBERED);
    Part part = section;
    for (int i = 0; i < blocks.size(); i++) {
      Block block = blocks.get(i);
      Kind next = i + 1 < blocks.size() ? blocks.get(i + 1).kind() : Kind.PARAGRAPH;
      Optional<Part> label = Part.labelled(block.text());
      if (block.kind() == Kind.VERBATIM) {
        attach(part, block.lines());
      } else if (block.kind() != Kind.PARAGRAPH) {
        readItem(block, part, numbered);
      } else if (label.isPresent()) {
        part = label.get();
      } else if (next == Kind.BULLET && block.text().matches(".*[:：]") && draft.has(part)) {
        draft.add(part, Prose.capitalized(block.text()));
      } else if (part == Part.STEPS) {
        boolean title = i == 0 && blocks.size() > 2 && isTitle(block.text());
        prose.read(block.text(), stepsFollow || numbered || next == Kind.BULLET || title);
      } else if (!prose.readLabelled(block.text())) {
        prose.add(part, block.text());
      }
    }
  }

  private static boolean isTitle(String line) {
    return line.matches("[^.。]{1,50}") && !Clauses.isOrder(line);
  }

  private void readItem(Block block, Part part, boolean amongNumbers) {
    String text = block.text();
    boolean bullet = block.kind() == Kind.BULLET;
    boolean loose = bullet && part == Part.STEPS;
    Optional<Draft.Item> last = draft.last(part);
    boolean introduced = bullet && last.filter(item -> item.text.matches(".*[:：]")).isPresent();
    if (!introduced && loose && block.lines().isEmpty() && prose.readLabelled(text)) {
      return;
    }
    if (!introduced && loose && Clauses.isRule(text)) {
      draft.add(Part.RULES, Prose.capitalized(text)).detail.addAll(block.lines());
    } else if (last.isPresent() && (introduced || (loose && amongNumbers))) {
      last.get().detail.add("- " + text);
      block.lines().forEach(line -> last.get().detail.add("  " + line));
    } else {
      String item =
          part == Part.TRIGGER ? Prose.lowered(Prose.bare(text)) : Prose.capitalized(text);
      draft.add(part, item).detail.addAll(block.lines());
    }
  }

  private void attach(Part part, List<String> lines) {
    Optional<Draft.Item> item = draft.last(part);
    if (item.isPresent()) {
      item.get().addBlock(lines);
    } else if (part == Part.STEPS && lines.get(0).matches("[`~].*")) {
      draft.add(part, draft.chinese ? "运行：" : "Run:").addBlock(lines);
    } else if (part == Part.STEPS) {
      draft.intro.add(String.join("\n", lines));
    } else {
      draft.asides.add(
          new Draft.Aside(part.title(draft.chinese), lines, part.compareTo(Part.STEPS) < 0));
    }
  }
}
