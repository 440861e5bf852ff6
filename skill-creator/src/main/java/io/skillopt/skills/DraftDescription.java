package io.skillopt.skills;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Says what a drafted skill does and when to use it, within what every host shows. */
final class DraftDescription {
  private static final int MAX_CHARS = SkillHost.DSH.shownChars;
  private static final Pattern OCCASION =
      Texts.pattern(
          "(?:when(?:ever)?|every|each|before|after|on|at|if|for|once|during|daily|weekly|monthly)\\b");

  private DraftDescription() {}

  static String of(Draft draft) {
    String when = Texts.shorten(when(draft), MAX_CHARS / 2);
    String what = draft.description.isEmpty() ? what(draft, when.isEmpty()) : draft.description;
    String text = Texts.shorten(what, MAX_CHARS - when.length() - 2);
    if (draft.description.isEmpty() || Keywords.coverage(when, what) < 1) {
      text += (draft.chinese ? "" : " ") + when;
    }
    // Anthropic's packager refuses angle brackets.
    String plain =
        Markdown.plain(text)
            .replaceAll("<([^<>]*)>", "{$1}")
            .replaceAll("[-=]>", "→")
            .replace(">", " over ")
            .replace("<", " under ");
    return Texts.bare(plain).isEmpty()
        ? SkillNames.name(draft)
        : Texts.shorten(Texts.oneLine(plain), MAX_CHARS);
  }

  /** Returns the title, with the writer's own summary or else with the first steps. */
  private static String what(Draft draft, boolean asOccasion) {
    String lead = SkillNames.title(draft);
    if (!draft.summary.isEmpty() && Keywords.coverage(lead, draft.summary) == 1) {
      return draft.summary;
    }
    String steps = draft.summary.isEmpty() ? steps(draft) : "";
    if (!steps.isEmpty()) {
      boolean repeated = steps.startsWith(Texts.lowered(draft.title));
      lead = repeated ? steps : draft.title + (draft.chinese ? "：" : ": ") + steps;
    }
    if (asOccasion && draft.chinese) {
      lead = "用于" + lead;
    } else if (asOccasion && Instructions.isOrder(lead)) {
      lead = "Use when asked to " + Texts.lowered(lead);
    }
    return (Texts.sentence(lead) + " " + draft.summary).strip();
  }

  private static String steps(Draft draft) {
    List<String> steps = new ArrayList<>();
    int room = draft.chinese ? 110 : 260;
    for (String each : draft.all(Section.STEPS)) {
      String step = Texts.lowered(Texts.firstSentence(each));
      room -= step.length();
      if (room >= 0 && !Instructions.isConditional(step) && !steps.contains(step)) {
        steps.add(step);
      }
    }
    return String.join(draft.chinese ? "、" : ", ", steps);
  }

  private static String when(Draft draft) {
    List<String> triggers =
        draft.all(Section.TRIGGER).stream().map(Texts::bare).map(Texts::lowered).toList();
    if (triggers.isEmpty()) {
      return "";
    }
    if (draft.chinese) {
      String all = String.join("，或", triggers).replaceFirst("^(当|每当)?我(?!们)", "$1用户");
      return all.matches(".*(?:[时前后]|时候)|每.*") ? all + "使用。" : "适用于" + all + "。";
    }
    return triggers.stream()
        .map(DraftDescription::occasion)
        .collect(Collectors.joining(", or ", "Use ", "."));
  }

  /** Words an occasion for the agent, to whom "I" would be itself. */
  private static String occasion(String trigger) {
    String told =
        trigger.replaceFirst(
            "\\b[Ii] (say|ask|need|want|paste|give|send|share|upload|mention|type)\\b(?: you\\b)?",
            "the user $1s");
    if (OCCASION.matcher(told).lookingAt()) {
      return told;
    }
    if (told.matches("(?i)(?:the user|someone|you|we|i) .*|.* (?:is|are|has|fails|asks)\\b.*")) {
      return "when " + told;
    }
    return (Instructions.isOrder(told) ? "when asked to " : "for ") + told;
  }
}
