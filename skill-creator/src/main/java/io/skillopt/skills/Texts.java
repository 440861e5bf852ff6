package io.skillopt.skills;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Small operations on English and Chinese text. */
final class Texts {
  private static final Pattern SPACE = Pattern.compile("[\\s\\p{Z}\\p{Cc}\\uFEFF]+");
  private static final Pattern OPAQUE =
      Pattern.compile(
          "`[^`]++`|\"[^\"]{1,300}+\"|“[^”]{1,300}+”|「[^」]{1,300}+」|《[^》]{1,300}+》|(?<![\\p{L}\\d])'[^']{1,120}+'(?![A-Za-z])"
              + "|\\((?!\\d\\))[^()]{1,300}+\\)|（(?!\\d）)[^（）]{1,300}+）|\\b[a-z]{2,10}://[!-~]*[\\w/=]|(?i:\\b(?:e\\.g|i\\.e|vs|approx|incl|mr|mrs|ms|dr)\\.)");
  private static final Pattern SENTENCE_END =
      Pattern.compile("(?<=[。！？])|(?<=[^\\s.][.!?])\\s+|(?<=\\p{IsHan}[!?])");
  private static final Pattern HAN = Pattern.compile("\\p{IsHan}");
  private static final Pattern LATIN_WORD = Pattern.compile("[A-Za-z]+");
  private static final Pattern ENGLISH_WORD = pattern("\\b(?:the|and|with|this|then)\\b");

  private Texts() {}

  static String oneLine(String text) {
    return SPACE.matcher(text).replaceAll(" ").strip();
  }

  /** Returns at most so many characters, never half of one. */
  static String head(String text, int max) {
    if (text.length() <= max) {
      return text;
    }
    return text.substring(0, Character.isHighSurrogate(text.charAt(max - 1)) ? max - 1 : max);
  }

  /** Shortens a text to at most so many characters, at a word's end if one is near. */
  static String shorten(String text, int max) {
    return text.length() <= max
        ? text
        : bare(head(text, max - 1).replaceFirst(" [!-~]{0,30}$", "")) + "…";
  }

  static int indent(String line) {
    return line.length() - line.stripLeading().length();
  }

  static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  static boolean isChinese(String text) {
    String words = mask(text);
    return HAN.matcher(words).results().count() > LATIN_WORD.matcher(words).results().count() * 0.7;
  }

  static boolean isEnglish(String text) {
    return ENGLISH_WORD.matcher(text).find();
  }

  /** Returns a text of the same length with code, quotations, brackets and addresses blanked. */
  static String mask(String text) {
    return OPAQUE.matcher(text).replaceAll(match -> "_".repeat(match.group().length()));
  }

  /** Splits at a separator, but never inside what {@link #mask} blanks. */
  static List<String> split(String text, Pattern separator) {
    List<String> pieces = new ArrayList<>();
    Matcher matcher = separator.matcher(mask(text));
    int from = 0;
    while (matcher.find()) {
      pieces.add(text.substring(from, matcher.start()));
      from = matcher.end();
    }
    pieces.add(text.substring(from));
    return pieces.stream().map(String::strip).filter(piece -> !piece.isEmpty()).toList();
  }

  static List<String> sentences(String text) {
    return split(oneLine(text), SENTENCE_END);
  }

  /** Returns a text's first sentence, without bold type or a closing mark. */
  static String firstSentence(String text) {
    return bare(sentences(text.replace("**", "")).stream().findFirst().orElse(""));
  }

  /** Returns a text without the punctuation around it. A dot that is an argument stays. */
  static String bare(String text) {
    return text.replaceFirst("^[\\s,;:，；：、。—–]+", "")
        .replaceFirst("(?:[\\s,;:!?，；：、。！？—–]|(?<![\\s.])\\.){1,8}$", "");
  }

  /** Raises the first letter of a word that is surely no program's or file's name. */
  static String capitalized(String text) {
    String word = text.split("[ ,:]", 2)[0];
    return isOrdinary(word) && !WordLists.TOOLS.contains(word) && !text.matches("\\S+ -.*")
        ? Character.toUpperCase(text.charAt(0)) + text.substring(1)
        : text;
  }

  /** Lowers the first letter of a word that has it only because it began a sentence. */
  static String lowered(String text) {
    String word = text.split("[ ,:]", 2)[0];
    String lower = word.toLowerCase(Locale.ROOT);
    return isOrdinary(lower) && word.matches("(?!I$|I')[A-Z][a-z'-]*")
        ? lower + text.substring(word.length())
        : text;
  }

  private static boolean isOrdinary(String word) {
    return WordLists.verb(word).isPresent() || WordLists.STOP_WORDS.contains(word);
  }

  /** Returns a clause as a whole sentence. */
  static String sentence(String clause) {
    String text = capitalized(bare(clause));
    return text.endsWith(" .") || text.endsWith("…") ? text : text + (isChinese(text) ? "。" : ".");
  }

  /** Removes what a pattern matches at the start of a text. */
  static String without(Pattern prefix, String text) {
    Matcher matcher = prefix.matcher(text);
    return matcher.lookingAt() ? text.substring(matcher.end()).strip() : text;
  }

  /** Returns what the first group that took part in a match has captured, or empty text. */
  static String captured(MatchResult match) {
    return IntStream.rangeClosed(1, match.groupCount())
        .mapToObj(match::group)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse("");
  }

  /** Compiles a pattern for any of these, one for each language, ignoring letter case. */
  static Pattern pattern(String... alternatives) {
    return Pattern.compile(String.join("|", alternatives), Pattern.CASE_INSENSITIVE);
  }
}
