package io.skillopt.backend.mock;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Answers a request by restating it and following each bullet of the documents. */
final class Attempts {
  private static final int MAX_PADDING = 100_000;

  private Attempts() {}

  static String answer(String intent, String documents) {
    List<String> rules =
        documents
            .lines()
            .map(String::strip)
            .filter(line -> line.startsWith("- "))
            .map(line -> line.substring(2))
            .toList();
    Optional<String> only = arguments(Directive.ONLY, rules).findFirst();
    if (only.isPresent()) {
      return only.get();
    }
    StringBuilder required = new StringBuilder();
    arguments(Directive.INCLUDE, rules).forEach(text -> required.append(text).append('\n'));
    arguments(Directive.SECTION, rules)
        .forEach(name -> required.append("## ").append(name).append('\n'));
    arguments(Directive.TOOL, rules)
        .forEach(name -> required.append("TOOL_CALL: ").append(name).append('\n'));
    String followed =
        rules.stream()
            .filter(
                rule ->
                    Arrays.stream(Directive.values())
                        .allMatch(form -> form.argumentOf(rule).isEmpty()))
            .map(rule -> "\nFollowing: " + rule)
            .collect(Collectors.joining());
    String answer =
        required + intent + "\n(Simulated answer: done in the most common way.)" + followed;
    for (String text : arguments(Directive.AVOID, rules).toList()) {
      answer =
          Pattern.compile(Pattern.quote(text), Pattern.CASE_INSENSITIVE)
              .matcher(answer)
              .replaceAll("");
    }
    int least = bounds(Directive.AT_LEAST, rules).max().orElse(0);
    int most = bounds(Directive.AT_MOST, rules).min().orElse(Integer.MAX_VALUE);
    answer +=
        "."
            .repeat(
                Math.max(
                    0, Math.min(least, MAX_PADDING) - answer.codePointCount(0, answer.length())));
    return answer
        .codePoints()
        .limit(Math.max(1, most))
        .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
        .toString();
  }

  private static Stream<String> arguments(Directive form, List<String> rules) {
    return rules.stream().flatMap(rule -> form.argumentOf(rule).stream());
  }

  private static IntStream bounds(Directive form, List<String> rules) {
    return arguments(form, rules)
        .filter(text -> text.matches("\\d{1,9}"))
        .mapToInt(Integer::parseInt);
  }
}
