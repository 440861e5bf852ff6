package io.skillopt.skills;

import io.skillopt.api.SkilloptException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What has been understood of a workflow so far. The readers fill it in turn. */
final class Draft {
  static final int MAX_ENTRIES = 300;

  boolean chinese;
  String name = "";

  /** A finished description, which says when to use the skill too. Only a model gives one. */
  String description = "";

  /** What the workflow is called or is for, such as "cut a release". */
  String title = "";

  /** A sentence of the writer's that says what the work is, better than its steps would. */
  String summary = "";

  /** Text that goes into the skill as it was written, before the steps. */
  final List<String> documents = new ArrayList<>();

  /** What the user should know about how the draft was made. */
  final List<String> notes = new ArrayList<>();

  /** What a model would like to ask. */
  final List<String> modelQuestions = new ArrayList<>();

  private final Map<Section, List<String>> entries = new EnumMap<>(Section.class);
  private final Map<Section, List<String>> inDocuments = new EnumMap<>(Section.class);

  /** Returns the entries that are to be written under a section's heading. */
  List<String> entries(Section section) {
    return entries.computeIfAbsent(section, key -> new ArrayList<>());
  }

  /** Returns the entries that stand in the documents already. */
  List<String> inDocuments(Section section) {
    return inDocuments.computeIfAbsent(section, key -> new ArrayList<>());
  }

  /** Returns all of a section's entries, the documents' first. */
  List<String> all(Section section) {
    return Stream.concat(inDocuments(section).stream(), entries(section).stream()).toList();
  }

  boolean has(Section section) {
    return !all(section).isEmpty();
  }

  /** Adds an entry. Only a step may repeat an earlier one. */
  void add(Section section, String text) {
    List<String> list = entries(section);
    if (list.size() == MAX_ENTRIES) {
      throw SkilloptException.refused(
          "input_too_large",
          "that makes more than " + MAX_ENTRIES + " " + section.id() + "; give only one workflow");
    }
    if (section == Section.STEPS || list.stream().noneMatch(text::equalsIgnoreCase)) {
      list.add(text);
    }
  }

  void continueStep(int index, String more) {
    entries(Section.STEPS).set(index, entries(Section.STEPS).get(index) + more);
  }

  /** Returns the tools that are stated, and the well-known ones that are named. */
  List<String> tools() {
    return Stream.concat(all(Section.TOOLS).stream(), WordLists.toolsIn(allText()).stream())
        .distinct()
        .toList();
  }

  /** Returns all its words, for searching. */
  String allText() {
    List<String> all = new ArrayList<>(List.of(title));
    entries.values().forEach(all::addAll);
    all.addAll(documents);
    return String.join("\n", all);
  }
}
