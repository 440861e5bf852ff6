package io.skillopt.skills;

import io.skillopt.support.Resources;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The word lists behind the offline reading of prose. Loaded on first use. */
final class WordLists {
  static final Set<String> PLAIN_VERBS = words("verbs.txt");
  static final Set<String> NOUN_VERBS = words("noun-verbs.txt");
  static final Set<String> STOP_WORDS = words("stop-words.txt");
  static final Set<String> CHINESE_VERBS = words("chinese-verbs.txt");
  static final Set<String> TOOLS = words("tools.txt");
  private static final Map<String, String> GLOSSARY =
      words("glossary.txt").stream()
          .map(pair -> pair.split("=", 2))
          .collect(Collectors.toUnmodifiableMap(pair -> pair[0], pair -> pair[1]));
  private static final Pattern GLOSSED =
      Pattern.compile(
          GLOSSARY.keySet().stream()
              .sorted(Comparator.comparing(String::length).reversed())
              .collect(Collectors.joining("|")));

  private WordLists() {}

  static boolean isVerb(String word) {
    return PLAIN_VERBS.contains(word) || NOUN_VERBS.contains(word);
  }

  /** Returns the plain form of a known verb, given in lower case and in the present tense. */
  static Optional<String> verb(String word) {
    String stem = word.replaceFirst("(?:ing|es|s)$", "");
    return Stream.of(
            word,
            stem + "e",
            stem,
            stem.replaceFirst("(.)\\1$", "$1"),
            stem.replaceFirst("i$", "y"))
        .filter(WordLists::isVerb)
        .findFirst();
  }

  /** Returns the well-known tools that a text names, as they are spelled. */
  static List<String> toolsIn(String text) {
    List<String> words = List.of(text.split("[^\\w-]+", -1));
    return TOOLS.stream()
        .filter(tool -> tool.charAt(0) > '~' ? text.contains(tool) : words.contains(tool))
        .sorted()
        .toList();
  }

  /** Returns a text with the English for each Chinese word that the glossary has. */
  static String translated(String text) {
    return GLOSSED.matcher(text).replaceAll(word -> " " + GLOSSARY.get(word.group()) + " ");
  }

  private static Set<String> words(String resource) {
    return Resources.text(WordLists.class, resource)
        .lines()
        .filter(line -> !line.startsWith("#"))
        .flatMap(line -> Arrays.stream(line.split(" ", -1)))
        .collect(Collectors.toUnmodifiableSet());
  }
}
