package io.skillopt.memory;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The text of {@code facts.md}. A fact runs from a line that starts {@code ## } to the next, even
 * inside a code fence, so such a line in a fact's own text is stored behind a backslash. Changing
 * one fact leaves the text of the others as it was.
 */
final class FactsFile {
  static final String NAME = "facts.md";
  static final String TEMPLATE =
      "# [Facts - L2]\nVerified facts about the environment, one section each.\n";

  private static final int LINES = Pattern.MULTILINE | Pattern.UNIX_LINES;
  private static final Pattern LOOKS_LIKE_HEADING = Pattern.compile("^(?=\\\\*## )", LINES);
  private static final Pattern ESCAPE = Pattern.compile("^\\\\(?=\\\\*## )", LINES);

  private record Section(int start, int bodyStart, int end) {}

  private final String text;
  private final Map<String, Section> sections = new LinkedHashMap<>();

  FactsFile(String text) {
    this.text = text.isBlank() ? TEMPLATE : text.endsWith("\n") ? text : text + "\n";
    Map<String, Integer> seen = new HashMap<>();
    int start = this.text.startsWith("## ") ? 0 : nextHeading(0);
    while (start < this.text.length()) {
      int bodyStart = this.text.indexOf('\n', start);
      int end = nextHeading(bodyStart);
      String heading = this.text.substring(start + 3, bodyStart).strip();
      // A repeated heading is numbered, so that its section can still be read.
      String topic = heading;
      while (sections.containsKey(topic)) {
        topic = heading + " (" + (seen.merge(heading, 1, Integer::sum) + 1) + ")";
      }
      if (!heading.isEmpty()) {
        sections.put(topic, new Section(start, bodyStart, end));
      }
      start = end;
    }
  }

  private int nextHeading(int from) {
    int found = text.indexOf("\n## ", from);
    return found < 0 ? text.length() : found + 1;
  }

  /** Returns each fact's text by its topic, in file order. */
  Map<String, String> bodies() {
    Map<String, String> bodies = new LinkedHashMap<>();
    sections.forEach(
        (topic, section) -> {
          String body = text.substring(section.bodyStart(), section.end()).strip();
          bodies.put(topic, body.contains("\\## ") ? ESCAPE.matcher(body).replaceAll("") : body);
        });
    return bodies;
  }

  /** Returns the file's text with one fact replaced, or added at the end. */
  String with(String topic, String body) {
    String fact = "## " + topic + "\n" + LOOKS_LIKE_HEADING.matcher(body).replaceAll("\\\\") + "\n";
    Section old = sections.get(topic);
    if (old == null) {
      return text + (text.endsWith("\n\n") ? "" : "\n") + fact;
    }
    String rest = text.substring(old.end());
    return text.substring(0, old.start()) + fact + (rest.isEmpty() ? "" : "\n") + rest;
  }

  String without(String topic) {
    Section old = sections.get(topic);
    return old == null ? text : text.substring(0, old.start()) + text.substring(old.end());
  }
}
