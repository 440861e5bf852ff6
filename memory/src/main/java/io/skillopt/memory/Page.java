package io.skillopt.memory;

import io.skillopt.api.memory.MemoryEntry;

/** The layout of an SOP and of a file in the history: a title, a blank line and the body. */
record Page(String title, String body) {
  static Page of(MemoryEntry entry) {
    return new Page(entry.topic(), Body.of(entry).text());
  }

  /** Parses a page. One written by hand may have no title. */
  static Page parse(String text, String fallbackTitle) {
    String page = text.strip();
    if (!page.startsWith("# ")) {
      return new Page(fallbackTitle, page);
    }
    int end = (page + "\n").indexOf('\n');
    return new Page(page.substring(2, end).strip(), page.substring(end).strip());
  }

  String text() {
    return "# " + title + "\n\n" + body + "\n";
  }
}
