package io.skillopt.testkit;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Stands in for a model. It takes a sentence that starts with "Always" for a lesson, tries it on
 * every request, and answers a request with the rules that it was shown.
 */
public final class ScriptedAnswers {
  private static final Pattern WISH = Pattern.compile("(?m)^\\[(\\d+)].*(Always [^.]+\\.)");
  private static final Pattern REQUEST = Pattern.compile("(?m)^(\\d+)\\. ");

  private ScriptedAnswers() {}

  /** Returns the reply to any prompt of a night, for a test that runs one with no model. */
  public static String answer(String prompt) {
    if (prompt.contains("<conversation>")) {
      return lessons(tagged("conversation", prompt));
    }
    if (prompt.contains("<requests>")) {
      String lesson = tagged("instructions", prompt).split(":", 2)[0];
      Matcher requests = REQUEST.matcher(tagged("requests", prompt));
      return "{\"%s\": %s}".formatted(lesson, requests.results().map(r -> r.group(1)).toList());
    }
    if (prompt.contains("<requirement>")) {
      String answer = tagged("answer_to_check", prompt);
      boolean follows = rules(tagged("requirement", prompt)).anyMatch(answer::contains);
      return "{\"score\": %d}".formatted(follows ? 1 : 0);
    }
    return prompt.contains("JSON object") ? "{}" : "I follow " + rules(prompt).toList();
  }

  private static String lessons(String conversation) {
    String lesson =
        "{\"rule\": \"%2$s\", \"basis\": \"said\", \"quotes\": [{\"message\": %1$s, \"text\": \"%2$s\"}]}";
    Stream<String> lessons =
        WISH.matcher(conversation).results().map(w -> lesson.formatted(w.group(1), w.group(2)));
    return "{\"lessons\": " + lessons.toList() + "}";
  }

  private static Stream<String> rules(String text) {
    return Pattern.compile("Always [^.]+\\.").matcher(text).results().map(rule -> rule.group());
  }

  private static String tagged(String tag, String prompt) {
    return prompt.split("</?" + tag + ">", -1)[1].strip();
  }
}
