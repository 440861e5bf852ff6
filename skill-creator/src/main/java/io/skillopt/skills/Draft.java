package io.skillopt.skills;

import io.skillopt.api.SkilloptException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What has been understood of a workflow so far. The readers fill it in turn. */
final class Draft {
  /** One entry of a section, with the lines of the list that stands under it. */
  static final class Item {
    String text;
    final List<String> detail = new ArrayList<>();

    Item(String text) {
      this.text = text;
    }

    void continueWith(String sentence) {
      text += (text.endsWith("。") ? "" : " ") + sentence;
    }

    String whole() {
      return detail.isEmpty() ? text : text + "\n" + String.join("\n", detail);
    }
  }

  static final int MAX_ITEMS = 300;

  boolean chinese;
  String name = "";
  String description = "";

  /** What the workflow is called or is for, such as "cut a release". */
  String headline = "";

  /** A document's first sentence, which describes it if it lists no steps. */
  String summary = "";

  /** Sentences that stand before the first section. */
  final List<String> intro = new ArrayList<>();

  /** Markdown that goes into the skill as it was written. */
  final List<String> documents = new ArrayList<>();

  /** What the user should know about how the draft was made. */
  final List<String> notes = new ArrayList<>();

  /** What a model would like to ask. */
  final List<String> modelQuestions = new ArrayList<>();

  private final Map<Section, List<Item>> parts = new EnumMap<>(Section.class);
  private final Map<Section, List<String>> listed = new EnumMap<>(Section.class);

  /** Returns the entries that are to be written under a section's heading. */
  List<Item> items(Section part) {
    return parts.computeIfAbsent(part, key -> new ArrayList<>());
  }

  /** Returns the entries that stand in the documents already. */
  List<String> listed(Section part) {
    return listed.computeIfAbsent(part, key -> new ArrayList<>());
  }

  /** Returns all of a section's entries, the documents' first. */
  List<String> texts(Section part) {
    return Stream.concat(listed(part).stream(), items(part).stream().map(item -> item.text))
        .toList();
  }

  boolean has(Section part) {
    return !items(part).isEmpty() || !listed(part).isEmpty();
  }

  /** Adds an entry. Only a step may repeat an earlier one, and then not the one just before. */
  Item add(Section part, String text) {
    List<Item> items = items(part);
    for (Item earlier :
        items.subList(part == Section.STEPS ? Math.max(0, items.size() - 1) : 0, items.size())) {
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

  Optional<Item> last(Section part) {
    return items(part).stream().reduce((first, second) -> second);
  }

  /** Returns all its words, for searching. */
  String allText() {
    List<String> all = new ArrayList<>(List.of(headline));
    all.addAll(intro);
    parts.values().forEach(items -> items.forEach(item -> all.add(item.whole())));
    all.addAll(documents);
    return String.join("\n", all);
  }
}
