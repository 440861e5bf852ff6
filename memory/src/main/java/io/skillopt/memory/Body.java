package io.skillopt.memory;

import io.skillopt.api.memory.MemoryEntry;

/** An entry's text: its content, a blank line, and a quoted line of evidence. */
record Body(String content, String evidence) {
  /** "Evidence", as the DSH memory plugin labels it. */
  private static final String LABEL = "> 证据:";

  static Body of(MemoryEntry entry) {
    return new Body(entry.content(), entry.evidence());
  }

  static Body parse(String text) {
    int label = ("\n" + text).lastIndexOf("\n" + LABEL);
    return label < 0
        ? new Body(text.strip(), "")
        : new Body(
            text.substring(0, label).strip(), text.substring(label + LABEL.length()).strip());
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
