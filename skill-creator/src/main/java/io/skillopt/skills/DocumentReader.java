package io.skillopt.skills;

import io.skillopt.skills.Markdown.Block;
import io.skillopt.skills.Markdown.Kind;
import io.skillopt.skills.Markdown.Section;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads a description or a document into a draft. Lists, code and tables are kept as written, and
 * so is any section whose role is not recognised; only a document's own furniture is left out.
 */
final class DocumentReader {
  private static final Pattern FURNITURE =
      Prose.pattern(
          "(?:table of )?contents|toc|licen[sc]e|authors?|contributors|acknowledge?ments|(?:revision|document|change) history|目录|修订(?:记录|历史)|版本历史|作者");
  private static final Pattern BYLINE =
      Prose.pattern(
          "[*_]*(?:last (?:updated|edited|reviewed|modified)|author|written by|作者|更新(?:时间|日期)|最后更新)[*_]*[:： ].{0,60}");
  private static final Pattern INTRODUCTION =
      Prose.pattern("overview|purpose|introduction|summary|about|goal|概述|简介|目的|目标");
  private static final Pattern REFERENCE =
      Prose.pattern(
          ".*(?:troubleshoot|roll(?:ing)? ?back|faq|example|background|reference|appendix|template|contact|see also|known issue|common |^if |^when |goes wrong|回滚|常见问题|示例|背景|参考|附录|模板|联系|故障|如果).*");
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
    Section first = sections.get(Math.min(1, sections.size() - 1));
    boolean titled = sections.size() == 2 && Part.labelled(first.title()).isEmpty();
    if (titled) {
      readBlocks(sections.get(0).lines(), Part.STEPS, true, true);
      if (draft.headline.isEmpty()) {
        draft.headline = Lead.headline(Prose.oneLine(first.title().replaceAll("[*\\p{So}]", "")));
      }
      sections = Markdown.sections(first.lines());
    }
    readSections(sections, stepsFollow, true);
  }

  private void readSections(List<Section> sections, boolean stepsFollow, boolean opening) {
    List<Section> headed = sections.subList(1, sections.size());
    boolean explicit =
        headed.stream().anyMatch(section -> part(section).equals(Optional.of(Part.STEPS)));
    List<Section> stages =
        headed.stream().filter(section -> isStage(section, explicit, !opening)).toList();
    boolean elsewhere = explicit || !stages.isEmpty();
    if (elsewhere) {
      readIntroduction(sections.get(0).lines());
    } else {
      readBlocks(sections.get(0).lines(), Part.STEPS, opening, stepsFollow);
    }
    for (Section section : headed) {
      String title = title(section);
      Part part = part(section).orElse(null);
      if (FURNITURE.matcher(title).matches()) {
        draft.notes.add("Left out the document's section \"" + title + "\".");
      } else if (INTRODUCTION.matcher(title).matches()) {
        readIntroduction(section.lines());
      } else if (part == Part.STEPS || stages.equals(List.of(section))) {
        readSections(Markdown.sections(section.lines()), false, false);
      } else if (part != null) {
        readBlocks(section.lines(), part, false, false);
      } else if (stages.contains(section)) {
        draft
            .add(Part.STEPS, "**" + title.replace("**", "") + "**")
            .detail
            .addAll(Markdown.flattened(section.lines()));
      } else if (!section.lines().isEmpty()) {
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
        title.matches("(?i)\\w+ (?:steps|procedure)|.{2,4}步骤")
            && !REFERENCE.matcher(title).matches();
    return steps ? Optional.of(Part.STEPS) : Part.labelled(title);
  }

  /** Returns whether a section is one stage of the work, and not something to look up. */
  private static boolean isStage(Section section, boolean stepsAreLabelled, boolean underSteps) {
    String title = title(section);
    if (part(section).isPresent()
        || FURNITURE.matcher(title).matches()
        || INTRODUCTION.matcher(title).matches()) {
      return false;
    }
    if (section.title().matches("(?i)(?:step \\d|第.{1,2}步).*")) {
      return true;
    }
    if (stepsAreLabelled || REFERENCE.matcher(title).matches()) {
      return false;
    }
    return underSteps
        || Clauses.isAction(title)
        || Markdown.blocks(section.lines()).stream()
            .anyMatch(
                block ->
                    block.kind() == Kind.NUMBERED
                        || isCode(block)
                        || Prose.sentences(block.text()).stream().anyMatch(Clauses::isAction));
  }

  private static boolean isCode(Block block) {
    return block.kind() == Kind.VERBATIM && block.lines().get(0).matches("[`~].*");
  }

  /** Keeps the text before the steps as it is, but for what it says of the skill's occasion. */
  private void readIntroduction(List<String> lines) {
    Kind previous = Kind.PARAGRAPH;
    for (Block block : Markdown.blocks(lines)) {
      if (block.kind() == Kind.PARAGRAPH) {
        readIntroduction(block.text());
      } else if (block.kind() == Kind.VERBATIM) {
        draft.intro.add(String.join("\n", block.lines()));
      } else {
        String item =
            (block.kind() == Kind.BULLET ? "- " : "1. ")
                + block.text()
                + block.lines().stream().map(line -> "\n   " + line).collect(Collectors.joining());
        draft.intro.add(
            previous == block.kind()
                ? draft.intro.remove(draft.intro.size() - 1) + "\n" + item
                : item);
      }
      previous = block.kind();
    }
  }

  private void readIntroduction(String paragraph) {
    if (BYLINE.matcher(paragraph).matches()) {
      return;
    }
    List<String> kept = new ArrayList<>();
    for (String sentence : Prose.sentences(paragraph)) {
      Optional<Map.Entry<Part, String>> label = ProseReader.label(sentence);
      if (label.isPresent()) {
        prose.add(label.get().getKey(), label.get().getValue());
      } else if (Lead.useWhen(sentence).isPresent()) {
        prose.add(Part.TRIGGER, sentence);
      } else {
        kept.add(sentence);
      }
    }
    if (!kept.isEmpty()) {
      draft.intro.add(String.join(Prose.isChinese(paragraph) ? "" : " ", kept));
    }
  }

  private void readBlocks(List<String> lines, Part section, boolean opening, boolean stepsFollow) {
    List<Block> blocks = Markdown.blocks(lines);
    boolean numbered = blocks.stream().anyMatch(block -> block.kind() == Kind.NUMBERED);
    Part part = section;
    boolean first = opening;
    for (int i = 0; i < blocks.size(); i++) {
      Block block = blocks.get(i);
      Kind next = i + 1 < blocks.size() ? blocks.get(i + 1).kind() : Kind.PARAGRAPH;
      Optional<Part> label =
          block.kind() == Kind.PARAGRAPH ? Part.labelled(block.text()) : Optional.empty();
      if (label.isPresent()) {
        part = label.get();
      } else if (block.kind() == Kind.VERBATIM) {
        attach(part, block.lines());
      } else if (block.kind() != Kind.PARAGRAPH) {
        readItem(block, part, numbered);
      } else if (BYLINE.matcher(block.text()).matches()) {
        continue;
      } else if (part != Part.STEPS && ProseReader.label(block.text()).isEmpty()) {
        prose.add(part, block.text());
      } else if (first && !(next == Kind.VERBATIM && Clauses.isAction(block.text()))) {
        boolean title =
            blocks.size() > 2
                && block.text().length() < 50
                && !block.text().matches(".*[.。]")
                && Prose.sentences(block.text()).size() == 1
                && !Clauses.isAction(block.text());
        prose.readOpening(block.text(), stepsFollow || numbered || next == Kind.BULLET || title);
      } else if (numbered && !draft.has(Part.STEPS) && !Clauses.isAction(block.text())) {
        readIntroduction(block.text());
      } else if (next == Kind.BULLET
          && block.text().matches(".*[:：]")
          && !draft.items(part).isEmpty()) {
        i = readLeadIn(blocks, i, part);
      } else {
        prose.read(block.text());
      }
      first = false;
    }
  }

  /** Keeps a list under the sentence that introduces it, and returns the index of its last item. */
  private int readLeadIn(List<Block> blocks, int at, Part part) {
    String text = blocks.get(at).text();
    Draft.Item item =
        draft.add(
            Clauses.isAction(text) ? part : Part.RULES,
            Prose.capitalized(Clauses.imperative(text)));
    int last = at;
    while (last + 1 < blocks.size() && blocks.get(last + 1).kind() == Kind.BULLET) {
      Block bullet = blocks.get(++last);
      item.detail.add("- " + bullet.text());
      bullet.lines().forEach(line -> item.detail.add("  " + line));
    }
    return last;
  }

  private void readItem(Block block, Part part, boolean amongNumbers) {
    String text = block.text();
    Optional<Map.Entry<Part, String>> label =
        ProseReader.label(text).filter(found -> !found.getValue().isEmpty());
    boolean loose = part == Part.STEPS && block.kind() == Kind.BULLET;
    if (loose && label.isPresent() && block.lines().isEmpty()) {
      prose.add(label.get().getKey(), label.get().getValue());
    } else if (loose && Clauses.isRule(text)) {
      draft.add(Part.RULES, Prose.capitalized(text)).detail.addAll(block.lines());
    } else if (loose && amongNumbers && draft.has(Part.STEPS)) {
      draft
          .last(Part.STEPS)
          .orElseThrow()
          .detail
          .addAll(
              Stream.concat(Stream.of("- " + text), block.lines().stream().map(line -> "  " + line))
                  .toList());
    } else {
      draft
          .add(
              part,
              part == Part.TRIGGER ? Prose.lowered(Prose.bare(text)) : Prose.capitalized(text))
          .detail
          .addAll(block.lines());
    }
  }

  private void attach(Part part, List<String> lines) {
    Optional<Draft.Item> item = draft.last(part);
    if (item.isPresent()) {
      if (!item.get().detail.isEmpty()) {
        item.get().detail.add("");
      }
      item.get().detail.addAll(lines);
    } else if (part == Part.STEPS && lines.get(0).matches("[`~].*")) {
      draft.add(part, draft.chinese ? "运行：" : "Run:").detail.addAll(lines);
    } else if (part == Part.STEPS) {
      draft.intro.add(String.join("\n", lines));
    } else {
      draft.asides.add(
          new Draft.Aside(part.title(draft.chinese), lines, part.compareTo(Part.STEPS) < 0));
    }
  }
}
