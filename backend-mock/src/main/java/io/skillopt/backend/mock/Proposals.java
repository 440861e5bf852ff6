package io.skillopt.backend.mock;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reflects by turning the user's correction, or each unmet criterion, into a rule. */
final class Proposals {
  /** An opening sentence about what went wrong, when the instruction follows it. */
  private static final Pattern REPROACH =
      Pattern.compile("^You (?:forgot|missed|didn't|did not)[^.!]{0,80}[.!] +(?=\\S.{20})");

  private Proposals() {}

  static String reflect(String lesson, String failuresJson) {
    Stream<String> rules =
        lesson.isBlank()
            ? rulesFor(failuresJson).stream()
            : Stream.of(REPROACH.matcher(lesson).replaceFirst(""));
    return rules.map(Proposals::edit).collect(Collectors.joining(",", "[", "]"));
  }

  private static String edit(String rule) {
    String content =
        new String(
            JsonStringEncoder.getInstance().quoteAsString(rule.strip().replaceAll("\\s+", " ")));
    return "{\"op\": \"add\", \"content\": \""
        + content
        + "\", \"rationale\": \"simulated: the replay missed this\"}";
  }

  /** Returns the rules that the failures call for, the most often needed first. */
  private static List<String> rulesFor(String failuresJson) {
    Map<String, Integer> needed = new LinkedHashMap<>();
    Map<String, String> fields = new HashMap<>();
    try (JsonParser parser = new JsonFactory().createParser(failuresJson)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token == JsonToken.VALUE_STRING) {
          fields.put(parser.currentName(), parser.getText());
        } else if (token == JsonToken.END_OBJECT) {
          rule(fields).ifPresent(rule -> needed.merge(rule, 1, Integer::sum));
          fields.clear();
        }
      }
    } catch (IOException e) {
      return List.of();
    }
    return needed.entrySet().stream()
        .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
        .map(Map.Entry::getKey)
        .toList();
  }

  private static Optional<String> rule(Map<String, String> fields) {
    if (fields.containsKey("op")) {
      return Directive.meeting(fields.get("op"), fields.getOrDefault("arg", ""));
    }
    Optional<String> reference =
        Optional.ofNullable(fields.get("reference")).filter(text -> !text.isBlank());
    return "exact".equals(fields.get("kind"))
        ? reference.flatMap(answer -> Directive.meeting("contains", answer))
        : reference;
  }
}
