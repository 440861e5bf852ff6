package io.skillopt.skills;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Makes a Markdown document a draft's body, as it was written but for its title and furniture. What
 * its sections list is only noted, for the description, the questions and the result's data.
 */
final class DocumentReader {
  private static final int NO_SECTION = Integer.MAX_VALUE;
  private static final int DEEPEST = 6;
  private static final Pattern FURNITURE =
      Texts.pattern(
          "(?<contents>(?:table of )?contents|toc|目录)",
          "licen[sc]e|authors?|contributors|acknowledge?ments|(?:revision|document|change) history|修订(?:记录|历史)|版本历史|作者");

  /** A picture, or else a link, whose text is the group. */
  private static final Pattern LINK =
      Pattern.compile("\\[?!\\[.*|\\[([^\\[\\]]*+)](?:\\([^()]*+\\)|\\[[^\\[\\]]*+])");

  private static final Pattern NUMBERING =
      Texts.pattern(
          "(?:step|phase) \\d+ ?[:.)—–-]? *|\\d+(?:[.)、]\\d*)+ *|第[一二三四五六七八九十\\d]+步[：:、 ]*|步骤 ?[一二三四五六七八九十\\d]+[：:、. ]*|[一二三四五六七八九十]、 *");

  private final Draft draft;

  /** The headings that are orders. They are the steps, unless a section is called so. */
  private final List<String> stages = new ArrayList<>();

  /** The numbered items. They are the steps, unless headings are. */
  private final List<String> numbered = new ArrayList<>();

  private @Nullable Section part;
  private int partLevel = NO_SECTION;
  private boolean inStage;

  private DocumentReader(Draft draft) {
    this.draft = draft;
  }

  /** Reads a text, which is a description unless it has markup. */
  static void read(String text, boolean stepsFollow, Draft draft) {
    List<String> lines = Markdown.lines(text);
    if (lines.stream().noneMatch(Markdown::isMarkup)) {
      new GoalReader(draft).read(Markdown.paragraphs(lines), stepsFollow);
      return;
    }
    DocumentReader reader = new DocumentReader(draft);
    String body = reader.withoutFurniture(reader.withoutTitle(lines));
    if (!body.isEmpty()) {
      draft.documents.add(body);
    }
    Markdown.paragraphs(body.lines().toList()).forEach(reader::note);
    if (draft.listed(Section.STEPS).isEmpty()) {
      draft
          .listed(Section.STEPS)
          .addAll(reader.stages.size() > 1 ? reader.stages : reader.numbered);
    }
  }

  /** Takes the headline from a first heading, or from a first line that announces the rest. */
  private List<String> withoutTitle(List<String> lines) {
    List<String> rest = lines.stream().dropWhile(line -> line.matches("\\s*|-{3,}")).toList();
    String first = rest.get(0);
    boolean taken = first.startsWith("# ") && Section.labelled(first.substring(2)).isEmpty();
    if (taken) {
      Opening.setHeadline(LINK.matcher(first.substring(2)).replaceAll("$1"), draft);
    } else if (first.matches("\\p{L}.*[:：]")
        || (first.matches("\\p{L}.*") && rest.get(1).isEmpty())) {
      taken =
          Texts.sentences(first).size() == 1
              && Section.label(first).isEmpty()
              && Opening.take(first, true, draft).isEmpty();
    }
    return taken ? rest.subList(1, rest.size()) : rest;
  }

  private String withoutFurniture(List<String> lines) {
    List<String> kept = new ArrayList<>();
    CodeFence fence = new CodeFence();
    int skippedLevel = NO_SECTION;
    for (String line : lines) {
      Matcher heading = Markdown.HEADING.matcher(fence.covers(line) ? "" : line);
      if (heading.matches() && heading.end("level") <= skippedLevel) {
        skippedLevel = NO_SECTION;
        Matcher furniture = FURNITURE.matcher(title(heading));
        if (furniture.matches()) {
          // A list of contents has no sections, so any heading ends it.
          skippedLevel = furniture.group("contents") == null ? heading.end("level") : DEEPEST;
          draft.notes.add("Left out the document's section \"" + title(heading) + "\".");
        }
      }
      if (skippedLevel == NO_SECTION && !(kept.isEmpty() && line.isBlank())) {
        kept.add(line);
      }
    }
    return String.join("\n", kept).stripTrailing();
  }

  private static String title(Matcher heading) {
    return Texts.bare(Texts.without(NUMBERING, heading.group("text")));
  }

  private void note(String paragraph) {
    Matcher heading = Markdown.HEADING.matcher(paragraph);
    Matcher item = Markdown.ITEM.matcher(paragraph);
    if (heading.matches()) {
      enter(heading);
    } else if (inStage || Markdown.isMarkup(paragraph) || paragraph.matches("(?:  |\t|<).*")) {
      return;
    } else if (item.matches() && part != null) {
      draft.listed(part).add(item.group("text"));
    } else if (item.matches() && item.group("bullet") == null) {
      numbered.add(item.group("text"));
    } else if (part == null) {
      draft.summary =
          draft.summary.isEmpty() && !item.matches()
              ? Texts.firstSentence(paragraph)
              : draft.summary;
      Texts.sentences(paragraph).forEach(this::noteLabelled);
    } else if (!paragraph.matches(".*[:：]")
        && (part != Section.STEPS || Instructions.isOrder(paragraph))) {
      draft.listed(part).add(Opening.useWhen(paragraph).orElse(paragraph));
    }
  }

  private void noteLabelled(String sentence) {
    Opening.useWhen(sentence)
        .filter(occasion -> stages.isEmpty() && numbered.isEmpty() && !draft.has(Section.STEPS))
        .map(occasion -> new Section.Label(Section.TRIGGER, occasion))
        .or(() -> Section.label(sentence).filter(label -> !label.rest().isBlank()))
        .ifPresent(label -> draft.listed(label.part()).add(label.rest()));
  }

  /** A section's role holds for the sections inside it. Those inside the steps are each a step. */
  private void enter(Matcher heading) {
    String title = title(heading);
    int level = heading.end("level");
    if (level > partLevel) {
      inStage = part == Section.STEPS;
      if (inStage && level == partLevel + 1) {
        draft.listed(Section.STEPS).add(title);
      }
      return;
    }
    part = Section.labelled(title).orElse(null);
    partLevel = part == null ? NO_SECTION : level;
    inStage = false;
    if (part == null
        && (Instructions.isOrder(title)
            || heading.group("text").matches("(?i)(?:step \\d|第.{1,2}步).*"))) {
      stages.add(title);
    }
  }
}
