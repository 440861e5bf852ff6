package io.skillopt.skills;

import io.skillopt.support.text.Terms;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes a draft's name, title and description from its own words. */
final class Naming {
  private static final int NAME_WORDS = 4;
  private static final Pattern SCHEDULE = Prose.pattern("(?:every|each|on|at|once) .*|每(?!次|当).*");
  private static final Pattern OCCASION =
      Prose.pattern(
          "(?:when(?:ever)?|every|each|before|after|on|at|if|for|once|any ?time|during|daily|weekly|monthly)\\b");
  private static final Pattern WEAK_WORD =
      Pattern.compile(
          "says?|new|time|comes?|workflow|process|procedure|runbook|guide|checklist|sop|steps?|last|latest|short|\\d+|v\\d+|.");

  private Naming() {}

  /** Returns a skill's name for a text; empty if it has no Latin letter or digit. */
  static String slug(String text) {
    return Prose.head(Terms.slug(text), HostRules.MAX_NAME).replaceFirst("-$", "");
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
    String subject = Prose.head(subject(draft), Prose.LONGEST_SENTENCE);
    List<String> words =
        english(
            Prose.isChinese(subject) || english(subject).size() <= NAME_WORDS
                ? subject
                : Clauses.gist(subject));
    return (words.isEmpty() ? english(String.join(" ", draft.texts(Part.STEPS))) : words)
        .stream().limit(NAME_WORDS).toList();
  }

  private static List<String> english(String text) {
    StringBuilder latin = new StringBuilder();
    int at = 0;
    while (at < text.length()) {
      int length = Math.min(4, text.length() - at);
      while (length > 1 && !Lexicon.GLOSSARY.containsKey(text.substring(at, at + length))) {
        length--;
      }
      String piece = text.substring(at, at + length);
      latin.append(length > 1 ? " " + Lexicon.GLOSSARY.get(piece) + " " : piece);
      at += length;
    }
    String words =
        latin
            .toString()
            .replaceAll("\\[REDACTED\\]|\\{\\w+}|['’](?:s|m|re|ve|t)\\b|[a-z]+://\\S+", "")
            .replaceAll("(?i)\\b(back|set|clean|roll|follow) up\\b", "$1up");
    return Arrays.stream(words.split("[\\s/]+", -1))
        .flatMap(word -> Arrays.stream(slug(word).split("-", -1)))
        .filter(
            word ->
                !word.isEmpty()
                    && (word.equals("user")
                        || (word.matches("before|after") && words.startsWith(word))
                        || !Lexicon.STOP_WORDS.contains(word))
                    && !WEAK_WORD.matcher(word).matches())
        .distinct()
        .toList();
  }

  /** Returns the phrase that best names the work: its headline, its occasion or its first step. */
  private static String subject(Draft draft) {
    if (!draft.headline.isEmpty()) {
      return draft.headline;
    }
    for (String trigger : draft.texts(Part.TRIGGER)) {
      String event =
          trigger.replaceFirst(
              "(?i)^(?:when(?:ever)?|every time|each time) (?:i|we|you|someone|the user) (?:(?:asks?|needs?|wants?) (?:you )?(?:to|for) |says? )?",
              "");
      if (!SCHEDULE.matcher(event).matches() && !english(event).isEmpty()) {
        return event.replaceAll("^(?:每当|每次|当)(?:用户|我)?(?:说|要求|需要|要)?|(?:的时候|时)$|[\"“”]", "");
      }
    }
    return Stream.of(draft.texts(Part.STEPS), draft.intro, draft.texts(Part.RULES))
        .flatMap(List::stream)
        .findFirst()
        .map(first -> Clauses.gist(Prose.oneLine(first.replace("**", ""))))
        .orElse("");
  }

  static String title(Draft draft) {
    String subject = subject(draft);
    boolean fits = !subject.isEmpty() && subject.length() <= 70;
    return Prose.capitalized(fits ? subject : name(draft).replace('-', ' '));
  }

  /** Says what the skill does and when to use it, within what DSH shows. */
  static String description(Draft draft) {
    int max = SkillHost.DSH.shownChars;
    String when = Prose.shorten(when(draft), max / 2);
    String what =
        Prose.shorten(
            draft.description.isEmpty() ? what(draft, when.isEmpty()) : draft.description,
            max - when.length() - 2);
    String text = what.isEmpty() || !draft.description.isEmpty() ? what : Prose.sentence(what);
    if (Subject.coverage(when, draft.description) < 1 || draft.description.isEmpty()) {
      text += (draft.chinese ? "" : " ") + when;
    }
    String plain =
        Prose.oneLine(
            text.replaceAll("<([^<>]*)>", "{$1}")
                .replaceAll("[-=]>", "→")
                .replace(">", " over ")
                .replace("<", " under ")
                .replaceAll("`|\\*\\*", "")
                .replaceAll("\\[([^\\]]*)\\]\\([^)]*\\)", "$1"));
    return plain.isEmpty() ? name(draft) : Prose.shorten(plain, max);
  }

  private static String what(Draft draft, boolean asOccasion) {
    List<String> gists = new ArrayList<>();
    int room = draft.chinese ? 110 : 260;
    for (String step : draft.texts(Part.STEPS)) {
      String plain = Prose.sentences(step.replace("**", "")).stream().findFirst().orElse("");
      String gist =
          Prose.lowered(
              plain.length() <= 45 && !draft.chinese ? Prose.bare(plain) : Clauses.gist(plain));
      boolean aside =
          plain.matches("(?i)(?:if|unless|when|once|for each|the|it) .*|(?:如果|若).*")
              || gist.matches("(?i)run|" + Pattern.quote(draft.headline))
              || gists.contains(gist);
      if (!aside && gist.length() <= room) {
        gists.add(gist);
        room -= gist.length();
      }
    }
    String steps = String.join(draft.chinese ? "、" : ", ", gists);
    String headline = Prose.lowered(draft.headline);
    String what =
        headline.isEmpty() || steps.isEmpty()
            ? headline + steps
            : headline + (draft.chinese ? "：" : ": ") + steps;
    if (what.isEmpty()) {
      what = subject(draft);
    }
    if (!asOccasion || what.isEmpty()) {
      return what;
    }
    if (draft.chinese) {
      return "用于" + what;
    }
    // "Release notes" starts with a verb too.
    boolean order =
        Clauses.isAction(what)
            && (headline.isEmpty()
                || Lexicon.PLAIN_VERBS.contains(Clauses.firstWord(headline))
                || headline.matches("\\S+ (?:an?|the|my|our|up) .*"))
            && !Clauses.isConditional(what);
    return (order ? "Use when asked to " : "Use for ")
        + Prose.lowered(what).replaceFirst("^for ", "");
  }

  private static String when(Draft draft) {
    List<String> triggers = draft.texts(Part.TRIGGER);
    if (triggers.isEmpty()) {
      return "";
    }
    if (draft.chinese) {
      String all = String.join("，或", triggers).replaceFirst("^(当|每当)?我(?!们)", "$1用户");
      return all.matches(".*(?:[时前后]|时候)|每.*") ? all + "使用。" : "适用于" + all + "。";
    }
    return "Use "
        + triggers.stream().map(Naming::occasion).collect(Collectors.joining(", or "))
        + ".";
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
    return (Clauses.isAction(told) ? "when asked to " : "for ") + told;
  }
}
