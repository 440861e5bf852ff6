package io.skillopt.internal.documents;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** What a rule may say. Rules come from a model or a proposal, and end up in an agent's prompt. */
public final class RuleText {
  private static final Pattern SPACE = Pattern.compile("\\s+");
  private static final Pattern CODE_SPAN = Pattern.compile("`[^`]*`");
  private static final Pattern IMPORT = Pattern.compile("(?<![\\p{L}\\p{N}])@\\S");
  private static final Pattern MARKER =
      Pattern.compile("(?i)<!--|SKILLOPT-SLEEP:LEARNED|SLOW_UPDATE_(START|END)");
  private static final Pattern COMMAND = Pattern.compile("(?<![\\p{L}\\p{N}`])!`|```!|^(```|~~~)");

  /** A backtick that an escape, a tag, a link or a bare address could take for its own. */
  private static final Pattern CLAIMED_BACKTICK =
      Pattern.compile("\\\\`|<(?![\\w -]*>).*`|]\\(.*`|(://|www\\.)\\S*`");

  /** Invisible characters. The selector that makes a symbol an emoji is not one. */
  private static final Pattern HIDDEN =
      Pattern.compile(
          "[\\p{Cc}\\p{Cf}\\p{Co}\\p{Cs}\\p{Zl}\\p{Zp}\\x{34F}\\x{115F}\\x{1160}\\x{17B4}\\x{17B5}"
              + "\\x{180B}-\\x{180F}\\x{2065}\\x{2800}\\x{3164}\\x{FE00}-\\x{FE0E}\\x{FFA0}"
              + "\\x{E0000}-\\x{E0FFF}&&[^\\t\\n\\r]]|(?<!\\p{S})\\x{FE0F}");

  private RuleText() {}

  /** Returns the text as it stands in a block: on one line. */
  public static String oneLine(String text) {
    return SPACE.matcher(text).replaceAll(" ").strip();
  }

  /** Returns the text on one line and in lower case, to compare it with another. */
  public static String folded(String text) {
    return oneLine(text).toLowerCase(Locale.ROOT);
  }

  /** Returns the text on one line, with invisible and control characters shown as U+FFFD. */
  public static String visible(String text) {
    return visibleLines(oneLine(text));
  }

  /** Like {@link #visible}, keeping the lines. */
  public static String visibleLines(String text) {
    return HIDDEN.matcher(text).replaceAll("\uFFFD");
  }

  /** Returns the start of a text, cut between characters, with an ellipsis if any is left out. */
  public static String clip(String text, int length) {
    if (text.length() <= length) {
      return text;
    }
    int end = Character.isLowSurrogate(text.charAt(length - 1)) ? length - 2 : length - 1;
    return text.substring(0, end).stripTrailing() + "…";
  }

  /** Returns why a text must not be written to a live document, if it must not. */
  public static Optional<String> danger(String text) {
    String line = oneLine(text);
    if (HIDDEN.matcher(text).find()) {
      return Optional.of("it holds hidden characters");
    }
    if (MARKER.matcher(line).find()) {
      return Optional.of("it holds a marker or an HTML comment");
    }
    if (IMPORT.matcher(outsideCode(line)).find()) {
      return Optional.of("an agent would read its @name as a file to import; use backticks");
    }
    if (COMMAND.matcher(line).find()) {
      return Optional.of("it opens a code fence, or a command that an agent runs on loading");
    }
    return Optional.empty();
  }

  /** Leaves out code spans, unless a Markdown parser might pair the backticks another way. */
  private static String outsideCode(String line) {
    String marked = CODE_SPAN.matcher(line).replaceAll("`");
    return line.contains("``") || CLAIMED_BACKTICK.matcher(marked).find()
        ? line
        : marked.replace('`', ' ');
  }
}
