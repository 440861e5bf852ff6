package io.skillopt.skills;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Sorts running text into a draft's sections, in the writer's words. What is no title, no rule and
 * has no label is a step, in whatever language.
 */
final class GoalReader {
  private static final Pattern LIST_SEPARATOR = Pattern.compile("[,;，；、] ?(?:and )?| and |和");
  private static final Pattern BEFORE_LABEL = Pattern.compile("[;；，,] ?(?=[^;；，,:：]{2,12}[:：])");
  private static final Pattern CONTINUES = Texts.pattern("(?:it|this|otherwise|if not)\\b|否则");

  /** People often say last what to do if an early step fails. As a last step it is too late. */
  private static final Pattern IF_IT_FAILS =
      Texts.pattern(
          "(?:if|when) (?!it |that |this )[^,]{0,60}?\\b(?:fails?|breaks?|goes wrong)\\b",
          "(?:如果|若|万一)[^,，]{0,60}?(?:失败|报错|出错|不通过)");

  private GoalReader() {}

  /**
   * Reads paragraphs. The first sentence may say what the workflow is.
   *
   * @param stepsFollow whether the steps stand elsewhere, so that a first order is a title
   */
  static void read(List<String> paragraphs, boolean stepsFollow, Draft draft) {
    List<String> sentences =
        paragraphs.stream().flatMap(paragraph -> Texts.sentences(paragraph).stream()).toList();
    boolean announced =
        stepsFollow || sentences.stream().anyMatch(each -> each.matches("(?i)(?:first\\b|首?先).*"));
    boolean opening = true;
    for (String sentence : sentences) {
      if (!readLabelled(sentence, draft)) {
        add(
            Section.STEPS,
            opening ? TitleReader.take(sentence, announced, draft) : sentence,
            draft);
        opening = false;
      }
    }
  }

  /** Adds what was said about one section. */
  static void add(Section section, String text, Draft draft) {
    String bare = Texts.bare(text);
    if (bare.isEmpty()) {
      return;
    }
    switch (section) {
      case STEPS ->
          Texts.sentences(bare).stream()
              .flatMap(sentence -> Instructions.split(sentence).stream())
              .forEach(clause -> readClause(clause, draft));
      case TOOLS -> Texts.split(bare, LIST_SEPARATOR).forEach(tool -> draft.add(section, tool));
      case TRIGGER -> draft.add(section, Section.label(bare).map(Section.Label::rest).orElse(bare));
      default -> draft.add(section, Texts.sentence(bare));
    }
  }

  /** Reads a text that names its section, as "Output: a CSV file" does, or returns false. */
  private static boolean readLabelled(String text, Draft draft) {
    Optional<Section.Label> label = Section.label(text);
    if (label.isPresent()) {
      for (String piece : Texts.split(label.get().rest(), BEFORE_LABEL)) {
        Section.Label said =
            Section.label(piece).orElse(new Section.Label(label.get().section(), piece));
        add(said.section(), said.rest(), draft);
      }
    }
    return label.isPresent();
  }

  private static void readClause(String clause, Draft draft) {
    String order = Instructions.withoutLead(clause);
    List<String> steps = draft.entries(Section.STEPS);
    boolean anyTime = !Instructions.isSequenced(clause);
    if (order.isEmpty() || readLabelled(order, draft)) {
      return;
    }
    if (anyTime && Instructions.isRule(order)) {
      draft.add(Section.RULES, Texts.sentence(order));
    } else if (anyTime && !steps.isEmpty() && IF_IT_FAILS.matcher(order).lookingAt()) {
      draft.add(Section.FAILURE, Texts.sentence(order));
    } else if (!steps.isEmpty() && CONTINUES.matcher(order).lookingAt()) {
      draft.continueStep(steps.size() - 1, (draft.chinese ? "" : " ") + Texts.sentence(order));
    } else {
      draft.add(Section.STEPS, Texts.sentence(order));
    }
  }
}
