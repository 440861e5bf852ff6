package io.skillopt.memory;

import io.skillopt.api.memory.MemoryEntry;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** An entry's text: its content, a blank line, and a quoted line of evidence. */
record Body(String content, String evidence) {
  /** "Evidence", as the DSH memory plugin labels it. */
  private static final String LABEL = "> 证据:";

  /** The label that people are shown, and may therefore type into a file. */
  private static final String ENGLISH_LABEL = "> Evidence:";

  private static final Pattern STORED = Pattern.compile("(?dm)^> ?证据[:：]");
  private static final Pattern TYPED = Pattern.compile("(?dim)^> ?evidence:");

  static Body of(MemoryEntry entry) {
    return new Body(entry.content(), entry.evidence());
  }

  static Body parse(String text) {
    return last(STORED, text)
        .or(() -> last(TYPED, text))
        .map(
            label ->
                new Body(
                    text.substring(0, label.start()).strip(), text.substring(label.end()).strip()))
        .orElseGet(() -> new Body(text.strip(), ""));
  }

  /** Returns a stored text as it is printed. */
  static String inEnglish(String text) {
    return STORED.matcher(text).replaceAll(ENGLISH_LABEL);
  }

  private static Optional<MatchResult> last(Pattern label, String text) {
    return label.matcher(text).results().reduce((earlier, later) -> later);
  }

  /** Returns an entry as it is read: a fact without its heading, an SOP whole. */
  static String shown(MemoryEntry entry) {
    return entry
        .verbatim()
        .orElseGet(
            () -> entry.type().equals(MemoryEntry.SOP) ? Page.of(entry).text() : of(entry).text());
  }

  static String withLineFeeds(String text) {
    return text.replace("\r\n", "\n").replace('\r', '\n');
  }

  String text() {
    return (evidence.isEmpty() ? content : content + "\n\n" + LABEL + " " + evidence).strip();
  }
}
