package io.skillopt.internal.domain;

import io.skillopt.support.Node;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A rule as a test of steps. It is data, in one of two forms: <em>when</em> a step matches,
 * <em>forbid</em> or <em>require</em> a pattern of it; or <em>before</em> a step, <em>require</em>
 * another since the last edit to some paths. Any one pattern of a list is a match.
 */
public record StepCheck(
    List<String> when,
    List<String> before,
    List<String> forbid,
    List<String> require,
    List<String> sinceEdit) {
  private static final List<String> KEYS =
      List.of("when", "before", "forbid", "require", "since_edit");
  private static final int MOST_PATTERNS = 12;
  private static final int LONGEST_PATTERN = 200;

  /**
   * Reads a check as a model or a person wrote it.
   *
   * @throws IllegalArgumentException with what is wrong
   */
  public static StepCheck of(Node json) {
    json.fields().keySet().stream()
        .filter(key -> !KEYS.contains(key))
        .findFirst()
        .ifPresent(
            key -> {
              throw new IllegalArgumentException(
                  "its keys are " + String.join(", ", KEYS) + ", and no others");
            });
    StepCheck check =
        new StepCheck(
            patterns(json, "when"),
            patterns(json, "before"),
            patterns(json, "forbid"),
            patterns(json, "require"),
            patterns(json, "since_edit"));
    boolean first =
        !check.when.isEmpty()
            && check.before.isEmpty()
            && check.sinceEdit.isEmpty()
            && check.forbid.isEmpty() != check.require.isEmpty();
    boolean second =
        !check.before.isEmpty()
            && check.when.isEmpty()
            && check.forbid.isEmpty()
            && !check.require.isEmpty();
    if (!first && !second) {
      throw new IllegalArgumentException(
          "it needs \"when\" with one of \"forbid\" and \"require\", or \"before\" with \"require\"");
    }
    if (check.triggers().stream()
        .anyMatch(pattern -> !pattern.matches("edit:.*\\w.*|(?!edit:)[\\w./][\\w./-]*(?: .*)?"))) {
      throw new IllegalArgumentException(
          "\"when\" and \"before\" take commands that start with a program, or edit:PATH with some name in it");
    }
    return check;
  }

  private static List<String> patterns(Node json, String key) {
    Node value = json.get(key);
    List<String> patterns =
        (value.value() instanceof String one ? List.of(one) : value.items(Node::text))
            .stream().map(String::strip).toList();
    if (patterns.size() > MOST_PATTERNS
        || patterns.stream()
            .anyMatch(
                each ->
                    each.isEmpty()
                        || each.length() > LONGEST_PATTERN
                        || each.chars().anyMatch(Character::isISOControl))) {
      throw new IllegalArgumentException(
          "\"" + key + "\" takes up to " + MOST_PATTERNS + " patterns, each of one short line");
    }
    return patterns;
  }

  /** Returns the patterns of the steps that are a chance to keep or break it. */
  public List<String> triggers() {
    return when.isEmpty() ? before : when;
  }

  public Map<String, List<String>> json() {
    Map<String, List<String>> json = new LinkedHashMap<>();
    List<List<String>> values = List.of(when, before, forbid, require, sinceEdit);
    for (int i = 0; i < KEYS.size(); i++) {
      if (!values.get(i).isEmpty()) {
        json.put(KEYS.get(i), values.get(i));
      }
    }
    return json;
  }
}
