package io.skillopt.skills;

import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A program or specification that loads skills, and how much of a description it shows. */
enum SkillHost {
  DSH("DSH", 500),
  SPEC("Agent Skills spec", 1024),
  CLAUDE("Claude Code", 1536),
  CODEX("Codex", 1024);

  private static final Setting<List<String>> SOURCE =
      Setting.list("transcript_source", "The agents whose sessions to read");

  final String title;
  final int shownChars;

  SkillHost(String title, int shownChars) {
    this.title = title;
    this.shownChars = shownChars;
  }

  static Optional<SkillHost> named(String id) {
    return Arrays.stream(values()).filter(host -> host.id().equals(id)).findFirst();
  }

  /** Returns the chosen source's agent. One that is not listed here is held to the spec. */
  static SkillHost chosenIn(Context context) {
    return context.layout().isEmpty()
        ? DSH
        : context.get(SOURCE).stream()
            .findFirst()
            .flatMap(source -> named(source.toLowerCase(Locale.ROOT)))
            .orElse(SPEC);
  }

  String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  boolean cuts(String description) {
    String line = Texts.oneLine(description);
    return (this == DSH ? line.length() : line.codePointCount(0, line.length())) > shownChars;
  }

  /** Returns a description as this host's model sees it. */
  String shown(String description) {
    String line = Texts.oneLine(description);
    return cuts(line) ? Texts.head(line, shownChars - 3) + "..." : line;
  }
}
