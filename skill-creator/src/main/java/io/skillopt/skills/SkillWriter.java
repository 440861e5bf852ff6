package io.skillopt.skills;

import java.util.ArrayList;
import java.util.List;

/** Writes a draft as a SKILL.md. A section that nobody gave content for is not written. */
final class SkillWriter {
  private SkillWriter() {}

  static String write(Draft draft) {
    String description = SkillNames.description(draft);
    List<String> blocks = new ArrayList<>();
    blocks.add(
        "---\nname: "
            + CoreSchema.scalar(SkillNames.name(draft))
            + "\ndescription: "
            + CoreSchema.scalar(description)
            + "\n---");
    blocks.add("# " + SkillNames.title(draft));
    blocks.addAll(draft.intro);
    for (Section part : Section.values()) {
      if (part == Section.STEPS) {
        blocks.addAll(draft.documents);
      }
      boolean said =
          part == Section.TRIGGER
              && draft.items(part).stream()
                  .allMatch(item -> Keywords.coverage(item.whole(), description) == 1);
      if (!draft.items(part).isEmpty() && !said) {
        blocks.add("## " + part.title(draft.chinese));
        blocks.add(list(draft.items(part), part == Section.STEPS));
      }
    }
    // Half a surrogate pair cannot be saved as UTF-8.
    return String.join("\n\n", blocks).replaceAll("\\p{Cs}", "\uFFFD") + "\n";
  }

  private static String list(List<Draft.Item> items, boolean numbered) {
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      String marker = numbered ? (i + 1) + ". " : "- ";
      lines.add(marker + items.get(i).whole().replace("\n", "\n" + " ".repeat(marker.length())));
    }
    return String.join("\n", lines);
  }
}
