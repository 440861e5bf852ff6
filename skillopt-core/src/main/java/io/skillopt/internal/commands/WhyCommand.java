package io.skillopt.internal.commands;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Result;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Rules;
import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Quote;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.domain.Trial;
import io.skillopt.internal.night.ProjectBooks;
import io.skillopt.internal.report.Phrases;
import io.skillopt.internal.report.Standing;
import io.skillopt.internal.store.Binding;
import io.skillopt.internal.store.RuleBook;
import io.skillopt.internal.store.TrialJson;
import io.skillopt.support.Json;
import io.skillopt.support.text.Sentences;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The {@code why} command: where a rule came from and what was measured. */
final class WhyCommand {
  private WhyCommand() {}

  static Result of(Host host, String typed) throws IOException {
    String id = typed.strip().toLowerCase(Locale.ROOT);
    Rules rules = new Rules(host);
    RuleBook book = rules.read().book();
    if (id.isEmpty()) {
      return list(host, rules.live(book));
    }
    // A refusal in one file does not speak for a copy that is live in another.
    Optional<Rule> rule =
        book.in(Rule.State.LIVE).stream()
            .filter(live -> live.id().equals(id) && !live.patch().removes())
            .filter(live -> book.is(Rule.State.REFUSED, id))
            .findFirst()
            .or(() -> book.find(id));
    for (boolean simulated :
        rule.map(found -> List.of(found.simulated())).orElse(List.of(false, true))) {
      ProjectBooks books = host.wiring().books(simulated);
      Optional<Trial> trial =
          books.trials().about(rule.map(found -> found.patch().textId()).orElse(id));
      if (rule.isPresent()) {
        List<Quote> quotes =
            books
                .lessons()
                .find(rule.get().lesson())
                .map(Lesson::quotes)
                .or(() -> trial.map(Trial::quotes))
                .orElse(List.of());
        List<Patch> patches = List.of(rule.get().patch());
        Trial known =
            trial
                .map(found -> found.offering(patches, quotes, found.warnings()))
                .orElseGet(
                    () ->
                        Trial.untried(
                            rule.get().lesson(),
                            0,
                            patches,
                            rule.get().outcome(),
                            rule.get().evidence(),
                            quotes,
                            List.of()));
        return explain(rule.get().id(), known, simulated, state(rule.get(), book));
      }
      if (trial.isPresent()) {
        return explain(id, trial.get(), simulated, "not adopted");
      }
    }
    throw SkilloptException.failed(
        "unknown_rule",
        rules.live(book).stream().anyMatch(live -> live.id().equals(id))
            ? "rule "
                + id
                + " was written by hand or by SkillOpt-Sleep, so there is no trial to show"
            : "no rule has the id "
                + id
                + "; `skillopt why` lists the live ones and `skillopt status` the pending ones");
  }

  private static String state(Rule rule, RuleBook book) {
    return switch (rule.state()) {
      case LIVE -> "adopted";
      case REFUSED -> "refused";
      case RETIRED -> "retired";
      case OFFERED -> book.isRolledBack(rule.id()) ? "rolled back" : "pending";
    };
  }

  private static Result list(Host host, List<Patch> rules) {
    Function<Patch, String> text = rule -> host.context().redactor().redact(rule.content()).text();
    return Result.of(
        Map.of(
            "rules",
            rules.stream()
                .map(
                    rule ->
                        Json.object(
                            "id",
                            rule.id(),
                            "content",
                            text.apply(rule),
                            "path",
                            rule.target().path().toString()))
                .toList()),
        rules.isEmpty()
            ? "No learned rule is live."
            : rules.stream()
                .map(rule -> rule.id() + "  " + rule.target().name() + "  " + text.apply(rule))
                .collect(Collectors.joining("\n")));
  }

  private static Result explain(String id, Trial trial, boolean simulated, String state) {
    Patch patch =
        trial.patches().stream()
            .filter(each -> each.id().equals(id) || each.textId().equals(id))
            .findFirst()
            .orElseThrow();

    List<String> sessions = trial.quotes().stream().map(Quote::sessionId).distinct().toList();
    Map<String, @Nullable Object> data =
        Json.object(
            "id",
            id,
            "rule",
            TrialJson.PATCH.write(patch),
            "state",
            state,
            "simulated",
            simulated,
            "sessions",
            sessions);
    data.putAll(TrialJson.TRIAL.write(trial));

    StringBuilder text =
        new StringBuilder(
            id
                + " ("
                + state
                + ") for "
                + patch.target().path()
                + "\n  "
                + Phrases.describe(patch)
                + "\n\n");
    text.append(
            trial.night() == 0
                ? "Evidence"
                : "Night "
                    + trial.night()
                    + (simulated ? " (simulated), " : ", ")
                    + Standing.of(trial).label())
        .append(": ")
        .append(trial.reason())
        .append(".\n");
    trial
        .quotes()
        .forEach(
            quote ->
                text.append("\nIn session ")
                    .append(quote.sessionId())
                    .append(", ")
                    .append(quote.time())
                    .append(
                        Lesson.isFailure(trial.studyId())
                            ? "\n  the agent called: " + line(quote.request()) + "\n  and got: "
                            : quote.request().isEmpty()
                                ? "\n  you said: "
                                : "\n  you asked: " + line(quote.request()) + "\n  then said: ")
                    .append(line(quote.words()))
                    .append('\n'));
    if (!trial.scores().isEmpty()) {
      text.append("\nbefore  after  evidence   held-out task\n");
    }
    trial
        .scores()
        .forEach(
            score ->
                text.append(
                    String.format(
                        Locale.ROOT,
                        "%6.2f %6.2f  %-9s  %s\n",
                        score.baseline(),
                        score.candidate(),
                        Binding.word(score.role()),
                        line(score.intent()))));
    return Result.of(data, text.toString());
  }

  private static String line(String text) {
    return Sentences.line(text, 160);
  }
}
