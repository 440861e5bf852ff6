package io.skillopt.skills;

import io.skillopt.support.text.Terms;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes a draft's name, title and description from its own words. */
final class SkillNames {
  private static final int NAME_WORDS = 4;
  private static final int LONGEST_TITLE = 70;
  private static final Pattern SCHEDULE = Texts.pattern("(?:every|each|on|at|once) .*|每(?!次|当).*");
  private static final Pattern OCCASION =
      Texts.pattern(
          "(?:when(?:ever)?|every|each|before|after|on|at|if|for|once|any ?time|during|daily|weekly|monthly)\\b");
  private static final Pattern WEAK_WORD =
      Pattern.compile(
          "says?|new|time|comes?|workflow|process|procedure|runbook|guide|checklist|sop|steps?|last|latest|short|v?\\d+|.?");

  private SkillNames() {}

  /** Returns a skill's name for a text; empty if it has no Latin letter or digit. */
  static String slug(String text) {
    return Texts.head(Terms.slug(text), HostRules.MAX_NAME).replaceFirst("-$", "");
  }

  static String name(Draft draft) {
    if (!draft.name.isEmpty()) {
      return draft.name;
    }
    List<String> words = words(draft);
    return words.isEmpty()
        ? "workflow-" + HexFormat.of().toHexDigits(subject(draft).hashCode()).substring(2)
        : slug(String.join("-", words));
  }

  /** Returns the English words that say what a draft is about. */
  static List<String> words(Draft draft) {
    List<String> words = english(subject(draft));
    return words.isEmpty() ? english(String.join(" ", draft.texts(Section.STEPS))) : words;
  }

  private static List<String> english(String text) {
    String words =
        WordLists.translated(text)
            .replaceAll(
                "\\[REDACTED\\]|\\{\\w+}|['’](?:s|m|re|ve)\\b|\\b\\w+n['’]t\\b|(?<=when |whenever )the user\\b|\\b[a-z]+://\\S+",
                "")
            .replaceAll("(?<=[Nn]ext)\\.(?=js\\b)", "")
            .replaceAll("(?i)\\b(back|set|clean|roll|follow) up\\b", "$1up");
    return Stream.of(Terms.slug(words).split("-", -1))
        .filter(word -> word.matches("user|before|after") || !WordLists.STOP_WORDS.contains(word))
        .filter(WEAK_WORD.asMatchPredicate().negate())
        .distinct()
        .limit(NAME_WORDS)
        .toList();
  }

  /** Returns the phrase that best names the work: its headline, its occasion or its first step. */
  private static String subject(Draft draft) {
    Stream<String> occasions =
        draft.items(Section.TRIGGER).stream()
            .map(trigger -> trigger.text)
            .filter(trigger -> !SCHEDULE.matcher(trigger).matches() && !english(trigger).isEmpty());
    Stream<String> entries =
        Stream.of(
                draft.texts(Section.STEPS),
                draft.intro,
                draft.texts(Section.RULES),
                List.of(draft.summary))
            .flatMap(List::stream)
            .map(Texts::firstSentence);
    return draft.headline.isEmpty()
        ? Stream.concat(occasions, entries).findFirst().orElse("")
        : draft.headline;
  }

  static String title(Draft draft) {
    String subject = subject(draft);
    return Texts.capitalized(
        subject.isEmpty() ? name(draft).replace('-', ' ') : Texts.shorten(subject, LONGEST_TITLE));
  }

  /** Says what the skill does and when to use it, within what DSH shows. */
  static String description(Draft draft) {
    int max = SkillHost.DSH.shownChars;
    String when = Texts.shorten(when(draft), max / 2);
    String what = draft.description.isEmpty() ? what(draft, when.isEmpty()) : draft.description;
    String text = Texts.shorten(what, max - when.length() - 2);
    if (draft.description.isEmpty() || Keywords.coverage(when, what) < 1) {
      text += (draft.chinese ? "" : " ") + when;
    }
    String plain =
        Texts.oneLine(
            text.replaceAll("<([^<>]*)>", "{$1}")
                .replaceAll("[-=]>", "→")
                .replace(">", " over ")
                .replace("<", " under ")
                .replaceAll("`|\\*\\*", "")
                .replaceAll("\\[([^\\]]*)\\]\\([^)]*\\)", "$1"));
    return plain.isEmpty() ? name(draft) : Texts.shorten(plain, max);
  }

  /** Returns the headline, and as many of the steps as a short summary has room for. */
  private static String what(Draft draft, boolean asOccasion) {
    List<String> steps = new ArrayList<>();
    int room = draft.chinese ? 110 : 260;
    for (String each : draft.texts(Section.STEPS)) {
      String step = Texts.lowered(Texts.firstSentence(each));
      boolean aside =
          Instructions.isConditional(step)
              || step.equals("run")
              || step.equalsIgnoreCase(draft.headline);
      if (!aside && !steps.contains(step) && step.length() <= room) {
        steps.add(step);
        room -= step.length();
      }
    }
    String what =
        steps.isEmpty()
            ? Texts.lowered(draft.summary)
            : String.join(draft.chinese ? "、" : ", ", steps);
    if (what.isEmpty() || what.equalsIgnoreCase(subject(draft))) {
      what = subject(draft);
    } else if (!draft.headline.isEmpty()) {
      what = draft.headline + (draft.chinese ? "：" : ": ") + what;
    }
    if (asOccasion && draft.chinese) {
      what = "用于" + what;
    } else if (asOccasion && Instructions.isOrder(what)) {
      what = "Use when asked to " + Texts.lowered(what);
    }
    return what.isEmpty() ? what : Texts.sentence(what);
  }

  private static String when(Draft draft) {
    List<String> triggers =
        draft.texts(Section.TRIGGER).stream().map(Texts::bare).map(Texts::lowered).toList();
    if (triggers.isEmpty()) {
      return "";
    }
    if (draft.chinese) {
      String all = String.join("，或", triggers).replaceFirst("^(当|每当)?我(?!们)", "$1用户");
      return all.matches(".*(?:[时前后]|时候)|每.*") ? all + "使用。" : "适用于" + all + "。";
    }
    return triggers.stream()
        .map(SkillNames::occasion)
        .collect(Collectors.joining(", or ", "Use ", "."));
  }

  /** Words an occasion for the agent, to whom "I" would be itself. */
  private static String occasion(String trigger) {
    String told =
        trigger
            .replaceFirst("\\b[Ii](?:'m| am)\\b", "the user is")
            .replaceFirst(
                "\\b[Ii] (say|ask|need|want|paste|give|send|share|upload|mention|type|get|open|tell|drop)\\b(?: you\\b)?",
                "the user $1s");
    if (OCCASION.matcher(told).lookingAt()) {
      return told;
    }
    if (told.matches(
        "(?i)(?:the user|someone|you|we|i) .*|.* (?:is|are|has|needs|fails|asks)\\b.*")) {
      return "when " + told;
    }
    return (Instructions.isOrder(told) ? "when asked to " : "for ") + told;
  }
}
