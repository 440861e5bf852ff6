package io.skillopt.internal.documents;

import io.skillopt.internal.domain.Patch;
import io.skillopt.support.FrontMatter;
import io.skillopt.support.Hashes;
import io.skillopt.support.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The front matter of a skill that skillopt created. An agent sees a skill's body only once the
 * description has made it load the skill, so the description names every rule's trigger.
 *
 * <p>Comments in the block remember each rule's trigger and a hash of the description last written.
 * A description with another hash is a person's, and is never touched.
 */
final class SkillHeader {
  static final int MAX_DESCRIPTION = 500;

  private static final int SHORTEST_TRIGGER = 48;
  private static final String LEAD = "This user's learned procedures. Use when: ";
  private static final String NO_RULES = "This user's learned procedures. There are none yet.";
  private static final String PEERS =
      "Preferences and procedures learned from past local agent sessions.";
  private static final Pattern DESCRIPTION =
      Pattern.compile("(?<=[\\r\\n])description: ([^\\r\\n]*+)(?![\\r\\n]+[ \\t])");
  private static final Pattern WHEN = Pattern.compile("(?i)^\\s*(?:use )?when(?:ever)?:? ");
  private static final Pattern NOTE = Pattern.compile("<!-- skillopt (\\w+): (.*) -->");

  private SkillHeader() {}

  /** Returns the start of a new skill. Its description is filled in by {@link #refresh}. */
  static String create(String name) {
    String scalar = name.matches("[a-z]+(-[a-z0-9]+)+") ? name : Json.compact(name);
    return MarkedText.raw(
        "---\nname: " + scalar + "\ndescription: " + PEERS + "\n---\n\n# " + name + "\n");
  }

  /**
   * Brings the description in line with the rules, if it is ours.
   *
   * @param earlier the block before the change, whose comments are carried over
   */
  static MarkedText refresh(MarkedText parts, Block earlier, List<Patch> patches) {
    Block block = parts.block();
    Matcher line =
        DESCRIPTION.matcher(
            parts
                .head()
                .substring(0, FrontMatter.find(parts.head()).map(FrontMatter::end).orElse(0)));
    if (block == null || !line.find()) {
      return parts;
    }
    Map<String, String> notes = notes(block);
    notes.putAll(notes(earlier));
    String current = MarkedText.text(line.group(1)).strip();
    if (!current.equals(PEERS) && !fingerprint(current).equals(notes.get("description"))) {
      return parts;
    }
    patches.stream()
        .filter(patch -> !patch.triggers().isBlank())
        .forEach(
            patch ->
                notes.put(
                    patch.textId(), trigger(WHEN.matcher(patch.triggers()).replaceFirst(""))));

    List<String> lines = new ArrayList<>(block.lines());
    lines.removeIf(NOTE.asMatchPredicate());
    List<String> triggers = new ArrayList<>();
    for (Block.Bullet rule : block.rules()) {
      String id = Patch.ruleId(rule.text());
      triggers.add(notes.getOrDefault(id, trigger(rule.text())));
      if (notes.containsKey(id)) {
        lines.add(note(id, notes.get(id)));
      }
    }
    // A JSON string is also a valid YAML scalar.
    String description = Json.compact(describe(triggers));
    lines.add(note("description", fingerprint(description)));
    String head =
        parts.head().substring(0, line.start(1))
            + MarkedText.raw(description)
            + parts.head().substring(line.end(1));
    return parts.withHead(head).with(new Block(lines));
  }

  /** Lists first the triggers that most rules share, then the oldest, and shares the room out. */
  private static String describe(List<String> triggers) {
    if (triggers.isEmpty()) {
      return NO_RULES;
    }
    List<String> ranked =
        triggers.stream()
            .distinct()
            .sorted(Comparator.comparingInt(trigger -> -Collections.frequency(triggers, trigger)))
            .toList();
    int room = MAX_DESCRIPTION - LEAD.length() - 1;
    for (int each = room; ; each--) {
      int length = each;
      String list =
          ranked.stream()
              .map(text -> RuleText.clip(text, length))
              .collect(Collectors.joining("; "));
      if (list.length() <= room || each == SHORTEST_TRIGGER) {
        return LEAD + RuleText.clip(list, room) + ".";
      }
    }
  }

  /** Angle brackets are not allowed in a description, and would end the comment. */
  private static String trigger(String text) {
    String plain = RuleText.visible(text.replaceAll("[<>]", " "));
    return RuleText.clip(plain, MAX_DESCRIPTION).replaceFirst("[.。;；]$", "");
  }

  private static Map<String, String> notes(Block block) {
    Map<String, String> notes = new HashMap<>();
    block.lines().stream()
        .map(NOTE::matcher)
        .filter(Matcher::matches)
        .forEach(note -> notes.put(note.group(1), note.group(2)));
    return notes;
  }

  private static String note(String key, String value) {
    return "<!-- skillopt " + key + ": " + value + " -->";
  }

  private static String fingerprint(String description) {
    return Hashes.sha256(description).substring(0, 8);
  }
}
