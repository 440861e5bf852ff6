package io.skillopt.skills;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sorts the sentences of running text into a draft, keeping the writer's words. */
final class GoalReader {
  private static final Pattern NUMBER =
      Texts.pattern(
          "(?:^|(?<=[\\s:：；;，,。]))(?:[(（]?(\\d{1,2})(?:[)）、]|\\.(?!\\d))|step (\\d{1,2})[:.]) ?|[①-⑩]");
  private static final Pattern ANNOUNCES_STEPS =
      Texts.pattern("[.!?] (?:first\\b|start by |steps?:)", "。(?:首先|先|第一步|步骤)");
  private static final Predicate<String> ANNOUNCES_LIST = Pattern.compile("[:：]$").asPredicate();
  private static final Pattern LIST_SEPARATOR = Pattern.compile("[,;，；、] ?(?:and )?| and |和");
  private static final Pattern BEFORE_LABEL = Pattern.compile("[;；，,] ?(?=[^;；，,:：]{2,12}[:：])");
  private static final Pattern CHAT =
      Texts.pattern("(?:thanks|thank you|that's (?:it|all)|hi|hello|谢谢|就这样|就这些|你好)?\\p{P}*");

  /** People often say last what to do if an early step fails. As a last step it is too late. */
  private static final Pattern IF_IT_FAILS =
      Texts.pattern(
          "(?:if|when) (?!it |that |this )[^,]{0,60}?\\b(?:fails?|failed|breaks?|errors?|goes wrong|times out)\\b",
          "(?:如果|若|万一)[^,，]{0,60}?(?:失败|报错|出错|不通过)");

  private final Draft draft;

  /** The entry that an indented item, or a list that it announces, goes under. */
  private Draft.@Nullable Item parent;

  /** How far the first item under that entry was indented. */
  private int detailIndent;

  /** Whether a label has said that the steps begin, so that nothing more is a headline. */
  private boolean stepsBegun;

  GoalReader(Draft draft) {
    this.draft = draft;
  }

  /**
   * Reads paragraphs and items. What comes before the first step may say what the workflow is.
   *
   * @param stepsFollow whether the steps stand elsewhere, so that a first order is a headline
   */
  void read(List<String> paragraphs, boolean stepsFollow) {
    boolean listed = paragraphs.stream().anyMatch(GoalReader::isItem);
    boolean titled =
        paragraphs.size() > 2
            && paragraphs.get(0).matches("[^.。]{1,50}")
            && !Instructions.isOrder(paragraphs.get(0));
    Section part = Section.STEPS;
    for (String paragraph : paragraphs) {
      Optional<Section> label = Section.labelled(paragraph);
      if (isItem(paragraph)) {
        readItem(paragraph, part);
        continue;
      }
      parent = null;
      if (label.isPresent()) {
        part = label.get();
        stepsBegun |= part == Section.STEPS;
      } else if (ANNOUNCES_LIST.test(paragraph)
          && (draft.has(part) || Instructions.isRule(paragraph))) {
        parent =
            draft.add(
                Instructions.isRule(paragraph) ? Section.RULES : part,
                Texts.capitalized(paragraph.strip()));
      } else if (part == Section.STEPS) {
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
  private void readItem(String line, Section part) {
    Matcher item = Markdown.ITEM.matcher(line);
    boolean bullet = item.matches() && item.group("bullet") != null;
    String text = item.group("text");
    boolean indented = Texts.indent(line) > 0;
    if (parent != null && (indented || (bullet && ANNOUNCES_LIST.test(parent.text)))) {
      detailIndent = parent.detail.isEmpty() ? Texts.indent(line) : detailIndent;
      parent.detail.add(line.substring(Math.min(detailIndent, Texts.indent(line))));
    } else if (part == Section.TRIGGER) {
      add(part, text);
    } else if (!bullet || !readLabelled(text)) {
      boolean rule = bullet && part == Section.STEPS && Instructions.isRule(text);
      Draft.Item added = draft.add(rule ? Section.RULES : part, Texts.capitalized(text));
      parent = indented ? null : added;
    }
  }

  private void readParagraph(String paragraph, boolean stepsFollow) {
    String text = Texts.oneLine(paragraph);
    List<String> pieces = numbered(opens() ? Opening.takeName(text, draft) : text);
    boolean announced =
        stepsFollow || pieces.size() > 1 || ANNOUNCES_STEPS.matcher(paragraph).find();
    for (String sentence : Texts.sentences(pieces.get(0))) {
      if (!readLabelled(sentence)) {
        readClauses(opens() ? Opening.take(sentence, announced, draft) : sentence, false);
      }
    }
    for (String item : pieces.subList(1, pieces.size())) {
      List<String> sentences = Texts.sentences(item.replaceFirst(",? (?:and|then|and then)$", ""));
      sentences.stream().limit(1).forEach(step -> draft.add(Section.STEPS, Texts.sentence(step)));
      sentences.stream().skip(1).forEach(remark -> readParagraph(remark, false));
    }
  }

  private boolean opens() {
    return !stepsBegun && !draft.has(Section.STEPS);
  }

  /** Splits "intro 1) this 2) that" into the intro and the items, if the numbers count from one. */
  private static List<String> numbered(String text) {
    List<String> pieces = new ArrayList<>();
    Matcher number = NUMBER.matcher(Texts.mask(text));
    int from = 0;
    while (number.find()) {
      String digits = Texts.captured(number);
      if (digits.isEmpty() || Integer.parseInt(digits) == pieces.size() + 1) {
        pieces.add(text.substring(from, number.start()).strip());
        from = number.end();
      }
    }
    pieces.add(text.substring(from));
    return pieces.size() > 2 ? pieces : List.of(text);
  }

  /** Adds what was said about one section. */
  void add(Section part, String text) {
    String bare = Texts.bare(text);
    if (bare.isEmpty()) {
      return;
    }
    switch (part) {
      case STEPS -> Texts.sentences(bare).forEach(sentence -> readClauses(sentence, true));
      case TOOLS -> Texts.split(bare, LIST_SEPARATOR).forEach(tool -> draft.add(part, tool));
      case TRIGGER -> draft.add(part, Opening.useWhen(bare).orElse(Texts.lowered(bare)));
      default -> draft.add(part, Texts.sentence(bare));
    }
  }

  /** Reads a text that names its section, as "Output: a CSV file" does, or returns false. */
  private boolean readLabelled(String text) {
    if (Opening.useWhen(text).isPresent()) {
      add(Section.TRIGGER, text);
      return true;
    }
    Optional<Section.Label> label = Section.label(text);
    if (label.isPresent()) {
      Section part = label.get().part();
      for (String piece : Texts.split(label.get().rest(), BEFORE_LABEL)) {
        Section.Label said = Section.label(piece).orElse(new Section.Label(part, piece));
        add(said.part(), said.rest());
      }
    }
    return label.isPresent();
  }

  /** Returns whether a text says to do something, at once or in some case. */
  static boolean isStep(String text) {
    String order = Instructions.order(text);
    return Instructions.isConditional(order)
        || Instructions.isSequenced(text)
        || Texts.split(order, LIST_SEPARATOR).stream().limit(2).anyMatch(Instructions::hasVerb);
  }

  private void readClauses(String sentence, boolean labelledAsSteps) {
    List<String> clauses = Instructions.of(sentence);
    for (String clause : clauses) {
      String order = Instructions.order(clause);
      if (CHAT.matcher(order).matches() || (!labelledAsSteps && readLabelled(order))) {
        continue;
      }
      boolean ordered = Instructions.isSequenced(clause);
      Optional<Draft.Item> last = draft.last(Section.STEPS);
      if (!ordered && Instructions.isRule(order)) {
        draft.add(Section.RULES, Texts.sentence(order));
      } else if (!ordered && last.isPresent() && IF_IT_FAILS.matcher(order).lookingAt()) {
        draft.add(Section.FAILURE, Texts.sentence(order));
      } else if (last.isPresent() && order.matches("(?i)(?:otherwise|if not|if so|否则).*")) {
        last.get().continueWith(Texts.sentence(order));
      } else if (labelledAsSteps || clauses.size() > 1 || isStep(clause)) {
        draft.add(Section.STEPS, Texts.sentence(order));
      } else if (last.isPresent()) {
        last.get().continueWith(Texts.sentence(clause));
      } else {
        draft.intro.add(Texts.sentence(clause));
      }
    }
  }
}
