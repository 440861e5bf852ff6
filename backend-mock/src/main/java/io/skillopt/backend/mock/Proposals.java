package io.skillopt.backend.mock;

import io.skillopt.support.Json;
import io.skillopt.support.Node;
import io.skillopt.support.ReplyJson;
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
    return Json.compact(
        Json.object(
            "op",
            "add",
            "content",
            rule.strip().replaceAll("\\s+", " "),
            "rationale",
            "simulated: the replay missed this"));
  }

  /** Returns the rules that the failures call for, the most often needed first. */
  private static List<String> rulesFor(String failuresJson) {
    Map<String, Integer> needed = new LinkedHashMap<>();
    for (Node failure : ReplyJson.objects(failuresJson)) {
      Stream.concat(
              failure.get("unmet").items().stream()
                  .map(check -> Directive.meeting(check.get("op").text(), check.get("arg").text())),
              Stream.of(rule(failure)))
          .flatMap(Optional::stream)
          .forEach(rule -> needed.merge(rule, 1, Integer::sum));
    }
    return needed.entrySet().stream()
        .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
        .map(Map.Entry::getKey)
        .toList();
  }

  private static Optional<String> rule(Node failure) {
    Optional<String> reference =
        Optional.of(failure.get("reference").text()).filter(text -> !text.isBlank());
    return failure.get("kind").text().equals("exact")
        ? reference.flatMap(answer -> Directive.meeting("contains", answer))
        : reference;
  }
}
