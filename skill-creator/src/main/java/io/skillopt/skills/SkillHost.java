package io.skillopt.skills;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** A program or specification that loads skills, and how much of a description it shows. */
enum SkillHost {
  DSH("DSH", 500),
  SPEC("Agent Skills spec", 1024),
  CLAUDE("Claude Code", 1536),
  CODEX("Codex", 1024);

  final String title;
  final int shownChars;

  SkillHost(String title, int shownChars) {
    this.title = title;
    this.shownChars = shownChars;
  }

  static Optional<SkillHost> named(String id) {
    return Arrays.stream(values()).filter(host -> host.id().equals(id)).findFirst();
  }

  String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean cuts(String description) {
    String line = Prose.oneLine(description);
    return (this == DSH ? line.length() : line.codePointCount(0, line.length())) > shownChars;
  }

  /** Returns a description as this host's model sees it. */
  String shown(String description) {
    String line = Prose.oneLine(description);
    return cuts(line) ? Prose.head(line, shownChars - 3) + "..." : line;
  }
}
