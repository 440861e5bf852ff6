package io.skillopt.skills;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sorts the sentences of running text into a draft, keeping the writer's words. */
final class ProseReader {
  private static final Pattern NUMBER =
      Prose.pattern(
          "(?:^|(?<=[\\s:：；;，,。]))(?:[(（]?(\\d{1,2})(?:[)）、]|\\.(?!\\d))|step (\\d{1,2})[:.]) ?|[①-⑩]");
  private static final Pattern ANNOUNCES_STEPS =
      Prose.pattern("[.!?] (?:first\\b|start by |steps?:)", "。(?:首先|先|第一步|步骤)");
  private static final Predicate<String> ANNOUNCES_LIST = Pattern.compile("[:：]$").asPredicate();
  private static final Pattern LIST_SEPARATOR = Pattern.compile("[,;，；、] ?(?:and )?| and |和");
  private static final Pattern BEFORE_LABEL = Pattern.compile("[;；，,] ?(?=[^;；，,:：]{2,12}[:：])");
  private static final Pattern CHAT =
      Prose.pattern("(?:thanks|thank you|that's (?:it|all)|hi|hello|谢谢|就这样|就这些|你好)?\\p{P}*");

  /** People often say last what to do if an early step fails. As a last step it is too late. */
  private static final Pattern IF_IT_FAILS =
      Prose.pattern(
          "(?:if|when) (?!it |that |this )[^,]{0,60}?\\b(?:fails?|failed|breaks?|errors?|goes wrong|times out)\\b",
          "(?:如果|若|万一)[^,，]{0,60}?(?:失败|报错|出错|不通过)");

  private final Draft draft;

  /** The entry that an indented item, or a list that it announces, goes under. */
  private Draft.@Nullable Item parent;

  /** How far the first item under that entry was indented. */
  private int detailIndent;

  /** Whether a label has said that the steps begin, so that nothing more is a headline. */
  private boolean stepsBegun;

  ProseReader(Draft draft) {
    this.draft = draft;
  }

  /**
   * Reads paragraphs and items. What comes before the first step may say what the workflow is.
   *
   * @param stepsFollow whether the steps stand elsewhere, so that a first order is a headline
   */
  void read(List<String> paragraphs, boolean stepsFollow) {
    boolean listed = paragraphs.stream().anyMatch(ProseReader::isItem);
    boolean titled =
        paragraphs.size() > 2
            && paragraphs.get(0).matches("[^.。]{1,50}")
            && !Clauses.isOrder(paragraphs.get(0));
    Part part = Part.STEPS;
    for (String paragraph : paragraphs) {
      Optional<Part> label = Part.labelled(paragraph);
      if (isItem(paragraph)) {
        readItem(paragraph, part);
        continue;
      }
      parent = null;
      if (label.isPresent()) {
        part = label.get();
        stepsBegun |= part == Part.STEPS;
      } else if (ANNOUNCES_LIST.test(paragraph) && (draft.has(part) || Clauses.isRule(paragraph))) {
        parent =
            draft.add(
                Clauses.isRule(paragraph) ? Part.RULES : part,
                Prose.capitalized(paragraph.strip()));
      } else if (part == Part.STEPS) {
        readParagraph(paragraph, stepsFollow || listed || titled);
      } else if (!readLabelled(paragraph)) {
        add(part, paragraph);
      }
    }
  }

  private static boolean isItem(String line) {
    return Markdown.ITEM.matcher(line).matches() && numbered(line).size() == 1;
  }

  /** An item is never cut. It goes under the entry before if it is indented or was announced. */
  private void readItem(String line, Part part) {
    Matcher item = Markdown.ITEM.matcher(line);
    boolean bullet = item.matches() && item.group("bullet") != null;
    String text = item.group("text");
    boolean indented = Prose.indent(line) > 0;
    if (parent != null && (indented || (bullet && ANNOUNCES_LIST.test(parent.text)))) {
      detailIndent = parent.detail.isEmpty() ? Prose.indent(line) : detailIndent;
      parent.detail.add(line.substring(Math.min(detailIndent, Prose.indent(line))));
    } else if (part == Part.TRIGGER) {
      add(part, text);
    } else if (!bullet || !readLabelled(text)) {
      boolean rule = bullet && part == Part.STEPS && Clauses.isRule(text);
      Draft.Item added = draft.add(rule ? Part.RULES : part, Prose.capitalized(text));
      parent = indented ? null : added;
    }
  }

  private void readParagraph(String paragraph, boolean stepsFollow) {
    String text = Prose.oneLine(paragraph);
    List<String> pieces = numbered(opens() ? Opening.takeName(text, draft) : text);
    boolean announced =
        stepsFollow || pieces.size() > 1 || ANNOUNCES_STEPS.matcher(paragraph).find();
    for (String sentence : Prose.sentences(pieces.get(0))) {
      if (!readLabelled(sentence)) {
        readClauses(opens() ? Opening.take(sentence, announced, draft) : sentence, false);
      }
    }
    for (String item : pieces.subList(1, pieces.size())) {
      List<String> sentences = Prose.sentences(item.replaceFirst(",? (?:and|then|and then)$", ""));
      sentences.stream().limit(1).forEach(step -> draft.add(Part.STEPS, Prose.sentence(step)));
      sentences.stream().skip(1).forEach(remark -> readParagraph(remark, false));
    }
  }

  private boolean opens() {
    return !stepsBegun && !draft.has(Part.STEPS);
  }

  /** Splits "intro 1) this 2) that" into the intro and the items, if the numbers count from one. */
  private static List<String> numbered(String text) {
    List<String> pieces = new ArrayList<>();
    Matcher number = NUMBER.matcher(Prose.mask(text));
    int from = 0;
    while (number.find()) {
      String digits = Prose.captured(number);
      if (digits.isEmpty() || Integer.parseInt(digits) == pieces.size() + 1) {
        pieces.add(text.substring(from, number.start()).strip());
        from = number.end();
      }
    }
    pieces.add(text.substring(from));
    return pieces.size() > 2 ? pieces : List.of(text);
  }

  /** Adds what was said about one section. */
  void add(Part part, String text) {
    String bare = Prose.bare(text);
    if (bare.isEmpty()) {
      return;
    }
    switch (part) {
      case STEPS -> Prose.sentences(bare).forEach(sentence -> readClauses(sentence, true));
      case TOOLS -> Prose.split(bare, LIST_SEPARATOR).forEach(tool -> draft.add(part, tool));
      case TRIGGER -> draft.add(part, Opening.useWhen(bare).orElse(Prose.lowered(bare)));
      default -> draft.add(part, Prose.sentence(bare));
    }
  }

  /** Reads a text that names its section, as "Output: a CSV file" does, or returns false. */
  private boolean readLabelled(String text) {
    if (Opening.useWhen(text).isPresent()) {
      add(Part.TRIGGER, text);
      return true;
    }
    Optional<Part.Label> label = Part.label(text);
    if (label.isPresent()) {
      Part part = label.get().part();
      for (String piece : Prose.split(label.get().rest(), BEFORE_LABEL)) {
        Part.Label said = Part.label(piece).orElse(new Part.Label(part, piece));
        add(said.part(), said.rest());
      }
    }
    return label.isPresent();
  }

  /** Returns whether a text says to do something, at once or in some case. */
  static boolean isStep(String text) {
    String order = Clauses.order(text);
    return Clauses.isConditional(order)
        || Clauses.isSequenced(text)
        || Prose.split(order, LIST_SEPARATOR).stream().limit(2).anyMatch(Clauses::hasVerb);
  }

  private void readClauses(String sentence, boolean labelledAsSteps) {
    List<String> clauses = Clauses.of(sentence);
    for (String clause : clauses) {
      String order = Clauses.order(clause);
      if (CHAT.matcher(order).matches() || (!labelledAsSteps && readLabelled(order))) {
        continue;
      }
      boolean ordered = Clauses.isSequenced(clause);
      Optional<Draft.Item> last = draft.last(Part.STEPS);
      if (!ordered && Clauses.isRule(order)) {
        draft.add(Part.RULES, Prose.sentence(order));
      } else if (!ordered && last.isPresent() && IF_IT_FAILS.matcher(order).lookingAt()) {
        draft.add(Part.FAILURE, Prose.sentence(order));
      } else if (last.isPresent() && order.matches("(?i)(?:otherwise|if not|if so|否则).*")) {
        last.get().continueWith(Prose.sentence(order));
      } else if (labelledAsSteps || clauses.size() > 1 || isStep(clause)) {
        draft.add(Part.STEPS, Prose.sentence(order));
      } else if (last.isPresent()) {
        last.get().continueWith(Prose.sentence(clause));
      } else {
        draft.intro.add(Prose.sentence(clause));
      }
    }
  }
}
