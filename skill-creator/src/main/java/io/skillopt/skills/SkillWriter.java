package io.skillopt.skills;

import java.util.ArrayList;
import java.util.List;

/** Writes a draft as a SKILL.md. A section that nobody gave content for is not written. */
final class SkillWriter {
  private SkillWriter() {}

  static String write(Draft draft) {
    String description = DraftDescription.of(draft);
    List<String> blocks = new ArrayList<>();
    blocks.add(
        "---\nname: "
            + CoreSchema.scalar(SkillNames.name(draft))
            + "\ndescription: "
            + CoreSchema.scalar(description)
            + "\n---");
    blocks.add("# " + SkillNames.title(draft));
    for (Section section : Section.values()) {
      if (section == Section.STEPS) {
        blocks.addAll(draft.documents);
      }
      boolean said =
          section == Section.TRIGGER
              && draft.entries(section).stream()
                  .allMatch(item -> Keywords.coverage(item, description) == 1);
      if (!draft.entries(section).isEmpty() && !said) {
        blocks.add("## " + section.title(draft.chinese));
        blocks.add(list(draft.entries(section), section == Section.STEPS));
      }
    }
    // Half a surrogate pair cannot be saved as UTF-8.
    return String.join("\n\n", blocks).replaceAll("\\p{Cs}", "\uFFFD") + "\n";
  }

  private static String list(List<String> items, boolean numbered) {
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      String marker = numbered ? (i + 1) + ". " : "- ";
      lines.add(marker + items.get(i).replace("\n", "\n" + " ".repeat(marker.length())));
    }
    return String.join("\n", lines);
  }
}
