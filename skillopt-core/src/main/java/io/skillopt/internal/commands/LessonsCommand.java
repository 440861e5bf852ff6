package io.skillopt.internal.commands;

import static io.skillopt.internal.store.Binding.word;

import io.skillopt.api.operation.Result;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Nights;
import io.skillopt.internal.app.Rules;
import io.skillopt.internal.documents.RuleText;
import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.report.Phrases;
import io.skillopt.internal.store.RuleBook;
import io.skillopt.support.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@code lessons} command. */
final class LessonsCommand {
  private static final int QUOTES = 2;
  private static final int QUOTE_LENGTH = 160;

  private LessonsCommand() {}

  static Result run(Host host) throws IOException {
    List<Lesson> lessons = new Nights(host).lessons();
    RuleBook rules = new Rules(host).read().book();
    StringBuilder text =
        new StringBuilder(
            lessons.isEmpty()
                ? "No lesson so far. `skillopt run` with a real --backend looks for them.\n"
                : "");
    for (Lesson lesson : lessons) {
      String how =
          switch (lesson.basis()) {
                case SAID -> "said ";
                case REPEATED -> "asked for ";
                case FAILURE -> "failed ";
              }
              + Phrases.often(lesson.sessions());
      String state =
          latest(lesson, rules)
              .map(rule -> "; " + rule.id() + " is " + word(rule.state()))
              .orElse("");
      text.append(RuleText.visible(lesson.rule()))
          .append("\n    ")
          .append(how)
          .append(state)
          .append('\n');
      lesson.quotes().stream()
          .skip(Math.max(0, lesson.quotes().size() - QUOTES))
          .forEach(
              quote ->
                  text.append("    \"")
                      .append(RuleText.clip(RuleText.visible(quote.words()), QUOTE_LENGTH))
                      .append("\"\n"));
      text.append('\n');
    }
    if (lessons.stream().anyMatch(lesson -> lesson.author() == Lesson.Author.CUES)) {
      text.append("Lessons that no model has read are a preview, found by cue phrases.\n");
    }
    return Result.of(
        Json.object("lessons", lessons.stream().map(lesson -> json(lesson, rules)).toList()),
        text.toString().stripTrailing());
  }

  private static Optional<Rule> latest(Lesson lesson, RuleBook rules) {
    return rules.ofLesson(lesson.id()).stream().reduce((first, last) -> last);
  }

  private static Map<String, @Nullable Object> json(Lesson lesson, RuleBook rules) {
    return Json.object(
        "id",
        lesson.id(),
        "rule",
        lesson.rule(),
        "basis",
        word(lesson.basis()),
        "quotes",
        lesson.quotes().stream()
            .map(
                quote ->
                    Json.object(
                        "session",
                        quote.sessionId(),
                        "text",
                        quote.words(),
                        "time",
                        quote.time().toString(),
                        lesson.basis() == Lesson.Basis.FAILURE ? "step" : "request",
                        quote.request()))
            .toList(),
        "sessions",
        lesson.sessions(),
        "scope",
        word(lesson.scope().reach()),
        "scope_name",
        lesson.scope().name(),
        "replaces",
        lesson.replaces().isEmpty() ? null : lesson.replaces(),
        "found_by",
        word(lesson.author()),
        "rules",
        rules.ofLesson(lesson.id()).stream()
            .map(rule -> Json.object("id", rule.id(), "state", word(rule.state())))
            .toList());
  }
}
