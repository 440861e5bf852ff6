package io.skillopt.skills;

import io.skillopt.api.SkilloptException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What has been understood of a workflow so far. The readers fill it in turn. */
final class Draft {
  /** One entry of a section, with the Markdown lines that stand under it. */
  static final class Item {
    String text;
    final List<String> detail = new ArrayList<>();

    Item(String text) {
      this.text = text;
    }

    /** Adds a sentence after all that the entry has so far. */
    void continueWith(String sentence) {
      if (detail.isEmpty()) {
        text += (text.endsWith("。") ? "" : " ") + sentence;
      } else {
        addBlock(List.of(sentence));
      }
    }

    void addBlock(List<String> lines) {
      if (!detail.isEmpty()) {
        detail.add("");
      }
      detail.addAll(lines);
    }

    String whole() {
      return detail.isEmpty() ? text : text + "\n" + String.join("\n", detail);
    }
  }

  /** A section of a document that is kept as it was written. */
  record Aside(String title, List<String> lines, boolean beforeSteps) {}

  static final int MAX_ITEMS = 300;

  boolean chinese;
  String name = "";
  String description = "";

  /** What the workflow is called or is for, such as "cut a release". */
  String headline = "";

  /** Markdown blocks that stand before the first section. */
  final List<String> intro = new ArrayList<>();

  final List<Aside> asides = new ArrayList<>();

  /** What the user should know about how the draft was made. */
  final List<String> notes = new ArrayList<>();

  /** What a model would like to ask. */
  final List<String> modelQuestions = new ArrayList<>();

  private final Map<Part, List<Item>> parts = new EnumMap<>(Part.class);

  List<Item> items(Part part) {
    return parts.computeIfAbsent(part, key -> new ArrayList<>());
  }

  List<String> texts(Part part) {
    return items(part).stream().map(item -> item.text).toList();
  }

  boolean has(Part part) {
    return !items(part).isEmpty();
  }

  /** Adds an entry. Only a step may repeat an earlier one, and then not the one just before. */
  Item add(Part part, String text) {
    List<Item> items = items(part);
    for (Item earlier :
        items.subList(part == Part.STEPS ? Math.max(0, items.size() - 1) : 0, items.size())) {
      if (earlier.text.equalsIgnoreCase(text) && earlier.detail.isEmpty()) {
        return earlier;
      }
    }
    if (items.size() == MAX_ITEMS) {
      throw SkilloptException.refused(
          "input_too_large",
          "that makes more than " + MAX_ITEMS + " " + part.id() + "; give only one workflow");
    }
    Item item = new Item(text);
    items.add(item);
    return item;
  }

  Optional<Item> last(Part part) {
    return items(part).stream().reduce((first, second) -> second);
  }

  /** Returns all its words, for searching. */
  String allText() {
    List<String> all = new ArrayList<>(List.of(headline));
    all.addAll(intro);
    parts.values().forEach(items -> items.forEach(item -> all.add(item.whole())));
    asides.forEach(aside -> all.add(aside.title() + "\n" + String.join("\n", aside.lines())));
    return String.join("\n", all);
  }
}
