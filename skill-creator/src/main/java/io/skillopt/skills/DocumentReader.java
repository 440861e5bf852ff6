package io.skillopt.skills;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes a text that its writer laid out a draft's body, as it is but for its title and furniture.
 * What it lists is only noted, for the description, the questions and the result's data.
 */
final class DocumentReader {
  private static final int NO_SECTION = Integer.MAX_VALUE;
  private static final int DEEPEST = 6;
  private static final int MOST_HEADINGS = 8;
  private static final Pattern FURNITURE =
      Texts.pattern(
          "(?<contents>(?:table of )?contents|toc|目录)",
          "licen[sc]e|authors?|contributors|acknowledge?ments|(?:revision|document|change) history|修订(?:记录|历史)|版本历史|作者");
  private static final Pattern NUMBERING =
      Texts.pattern(
          "(?:step|phase) \\d+ ?[:.)—–-]? *|\\d+(?:[.)、]\\d*)+ *|第[一二三四五六七八九十\\d]+步[：:、 ]*|[一二三四五六七八九十]、 *");

  private DocumentReader() {}

  static void read(List<String> lines, Draft draft) {
    String body = withoutFurniture(withoutTitle(lines, draft), draft);
    List<String> paragraphs = Markdown.paragraphs(body.lines().toList());
    if (!body.isEmpty()) {
      draft.documents.add(body);
    }
    draft.summary = draft.summary.isEmpty() ? summary(paragraphs) : draft.summary;
    noteEntries(paragraphs, draft);
  }

  /** Takes the title from a first heading, or from a first line that announces the rest. */
  private static List<String> withoutTitle(List<String> lines, Draft draft) {
    List<String> rest = lines.stream().dropWhile(line -> line.matches("\\s*|-{3,}")).toList();
    String first = rest.isEmpty() ? "" : rest.get(0);
    boolean taken = false;
    if (first.startsWith("# ") && Section.labelled(first.substring(2)).isEmpty()) {
      taken = true;
      String title = Texts.bare(Markdown.plain(first.substring(2)));
      draft.title = draft.title.isEmpty() ? title : draft.title;
    } else if (first.matches("\\p{L}[^.。]*") && Markdown.paragraphs(rest).get(0).equals(first)) {
      taken =
          !Markdown.ITEM.matcher(first).matches()
              && Section.label(first).isEmpty()
              && TitleReader.take(first, true, draft).isEmpty();
    }
    return taken ? rest.subList(1, rest.size()) : rest;
  }

  private static String withoutFurniture(List<String> lines, Draft draft) {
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

  /**
   * Returns the opening sentence, unless it ends in a colon and is but half of one. Failing that,
   * the headings say what the document covers.
   */
  private static String summary(List<String> paragraphs) {
    String opening = paragraphs.isEmpty() ? "" : paragraphs.get(0);
    String sentence = Texts.sentences(opening).stream().findFirst().orElse("");
    if (sentence.matches("[\\p{L}`*\\[].{20,}[.。]")
        && !Markdown.ITEM.matcher(opening).matches()
        && Section.label(sentence).isEmpty()) {
      return sentence;
    }
    List<String> headings =
        paragraphs.stream()
            .map(Markdown.HEADING::matcher)
            .filter(heading -> heading.matches() && heading.end("level") <= 3)
            .map(DocumentReader::title)
            .filter(title -> !title.isEmpty() && Section.labelled(title).isEmpty())
            .limit(MOST_HEADINGS)
            .toList();
    return headings.size() < 2 ? "" : Texts.sentence(String.join("; ", headings));
  }

  /** Notes what stands under a section's label. Numbered items elsewhere are steps too. */
  private static void noteEntries(List<String> paragraphs, Draft draft) {
    Optional<Section> section = Optional.empty();
    for (String paragraph : paragraphs) {
      Matcher heading = Markdown.HEADING.matcher(paragraph);
      if (heading.matches() || Section.labelled(paragraph).isPresent()) {
        section = Section.labelled(heading.matches() ? title(heading) : paragraph);
      } else if (!Markdown.isMarkup(paragraph) && !paragraph.matches("(?:  |\t|<).*")) {
        noteEntry(paragraph, section, draft);
      }
    }
  }

  private static void noteEntry(String paragraph, Optional<Section> section, Draft draft) {
    Matcher item = Markdown.ITEM.matcher(paragraph);
    String text = item.matches() ? item.group("text") : paragraph;
    Optional<Section.Label> label = Section.label(Texts.firstSentence(text));
    if (label.isPresent()) {
      draft.inDocuments(label.get().section()).add(label.get().rest());
    } else if (section.isPresent() && (item.matches() || section.get() != Section.STEPS)) {
      draft.inDocuments(section.get()).add(text);
    } else if (item.matches() && item.group("bullet") == null) {
      draft.inDocuments(Section.STEPS).add(text);
    } else if (Instructions.isRule(Texts.firstSentence(text))) {
      draft.inDocuments(Section.RULES).add(text);
    } else if (item.matches() && draft.summary.isEmpty() && Instructions.isOrder(text)) {
      draft.inDocuments(Section.STEPS).add(text);
    }
  }
}
