package io.skillopt.skills;

import io.skillopt.support.text.Terms;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes a draft's name and title from its own words. */
final class SkillNames {
  private static final int NAME_WORDS = 4;
  private static final int LONGEST_TITLE = 80;
  private static final Pattern SCHEDULE = Texts.pattern("(?:every|each|on|at|once) .*|每(?!次|当).*");
  private static final Pattern WEAK_WORD =
      Pattern.compile(
          "says?|new|time|comes?|workflow|process|procedure|runbook|guide|checklist|sop|steps?|last|latest|v?[\\d-]+|.?");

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

  static String title(Draft draft) {
    String subject = subject(draft);
    String title =
        subject.isEmpty() ? name(draft).replace('-', ' ') : Texts.shorten(subject, LONGEST_TITLE);
    return title.matches("[a-z]+(?: [\\p{L} ]+)?")
            && !WordLists.TOOLS.contains(title.split(" ", 2)[0])
        ? Character.toUpperCase(title.charAt(0)) + title.substring(1)
        : Texts.capitalized(title);
  }

  /** Returns the English words that say what a draft is about. */
  static List<String> words(Draft draft) {
    List<String> words = english(subject(draft));
    return words.isEmpty() ? english(String.join(" ", draft.all(Section.STEPS))) : words;
  }

  /** A word with a hyphen or a dot, such as "on-call" or "Next.js", counts as one. */
  private static List<String> english(String text) {
    String words =
        WordLists.translated(text)
            .replaceAll("\\[REDACTED\\]|\\{\\w+}|['’]s\\b|\\w+['’]\\w+|\\b[a-z]+://\\S+", "")
            .replaceAll("(?i)\\b(back|set|clean|roll|follow) up\\b", "$1up");
    return Stream.of(words.split("[^\\p{L}\\p{M}\\d.-]+", -1))
        .map(Terms::slug)
        .filter(word -> word.matches("user|before|after") || !WordLists.STOP_WORDS.contains(word))
        .filter(WEAK_WORD.asMatchPredicate().negate())
        .distinct()
        .limit(NAME_WORDS)
        .toList();
  }

  /** Returns the phrase that best names the work: its title, its occasion or its first words. */
  private static String subject(Draft draft) {
    Stream<String> occasions =
        draft.entries(Section.TRIGGER).stream()
            .filter(trigger -> !SCHEDULE.matcher(trigger).matches() && !english(trigger).isEmpty());
    Stream<String> entries =
        Stream.of(draft.all(Section.STEPS), draft.all(Section.RULES))
            .flatMap(List::stream)
            .map(Texts::firstSentence);
    return draft.title.isEmpty()
        ? Stream.concat(occasions, entries).findFirst().orElse("")
        : draft.title;
  }
}
