package io.skillopt.skills;

import java.util.ArrayList;
import java.util.List;

/** Writes a draft as a SKILL.md. A section that nobody gave content for is not written. */
final class SkillWriter {
  private SkillWriter() {}

  static String write(Draft draft) {
    String description = Naming.description(draft);
    List<String> blocks = new ArrayList<>();
    blocks.add(
        "---\nname: "
            + CoreSchema.scalar(Naming.name(draft))
            + "\ndescription: "
            + CoreSchema.scalar(description)
            + "\n---");
    blocks.add("# " + Naming.title(draft));
    blocks.addAll(draft.intro);
    for (Part part : Part.values()) {
      if (part == Part.STEPS) {
        addAsides(blocks, draft, true);
      }
      boolean said =
          part == Part.TRIGGER
              && draft.items(part).stream()
                  .allMatch(item -> Subject.coverage(item.whole(), description) == 1);
      if (draft.has(part) && !said) {
        blocks.add("## " + part.title(draft.chinese));
        blocks.add(list(draft.items(part), part == Part.STEPS));
      }
    }
    addAsides(blocks, draft, false);
    // Half a surrogate pair cannot be saved as UTF-8.
    return String.join("\n\n", blocks).replaceAll("\\p{Cs}", "\uFFFD") + "\n";
  }

  private static void addAsides(List<String> blocks, Draft draft, boolean beforeSteps) {
    for (Draft.Aside aside : draft.asides) {
      if (aside.beforeSteps() == beforeSteps) {
        blocks.add("## " + aside.title());
        blocks.add(String.join("\n", aside.lines()));
      }
    }
  }

  private static String list(List<Draft.Item> items, boolean numbered) {
    StringBuilder list = new StringBuilder();
    for (int i = 0; i < items.size(); i++) {
      Draft.Item item = items.get(i);
      String marker = numbered ? (i + 1) + ". " : "- ";
      boolean spaced = !item.detail.isEmpty() && !item.detail.get(0).startsWith("- ");
      list.append(marker).append(item.text).append(spaced ? "\n\n" : "\n");
      item.detail.forEach(
          line ->
              list.append(line.isBlank() ? "" : " ".repeat(marker.length()) + line).append('\n'));
      list.append(spaced ? "\n" : "");
    }
    return list.toString().stripTrailing();
  }
}
