package io.skillopt.internal.night;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Result;
import io.skillopt.internal.document.Targets;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.io.Json;
import io.skillopt.internal.learn.TrialBook;
import io.skillopt.internal.model.Edit;
import io.skillopt.internal.model.Quote;
import io.skillopt.internal.model.Trial;
import io.skillopt.internal.model.TrialJson;
import io.skillopt.internal.replay.Documents;
import io.skillopt.internal.stage.Decisions;
import io.skillopt.internal.text.Sentences;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code why} command: where a rule came from and what was measured. */
final class Why {
  private Why() {}

  static Result of(Host host, String typed) throws IOException {
    String id = typed.strip().toLowerCase(Locale.ROOT);
    Documents live = Documents.read(Targets.resolve(host));
    List<Edit> rules =
        Stream.concat(Stream.of(live.memory()), live.skill().stream())
            .flatMap(
                document ->
                    document.rules().stream().map(rule -> Edit.add(document.target(), rule, "")))
            .toList();
    if (id.isEmpty()) {
      return list(host, rules);
    }
    for (boolean simulated : List.of(false, true)) {
      Optional<Trial> trial = TrialBook.open(Night.folder(host, simulated), host::warn).about(id);
      if (trial.isPresent()) {
        return explain(id, trial.get(), simulated, Decisions.read(host));
      }
    }
    throw SkilloptException.failed(
        "unknown_rule",
        rules.stream().anyMatch(rule -> rule.id().equals(id))
            ? "rule "
                + id
                + " was written by hand or by SkillOpt-Sleep, so there is no trial to show"
            : "no rule has the id "
                + id
                + "; `skillopt why` lists the live ones and `skillopt status` the pending ones");
  }

  private static Result list(Host host, List<Edit> rules) {
    Function<Edit, String> text = rule -> host.context().redactor().redact(rule.content()).text();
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

  private static Result explain(String id, Trial trial, boolean simulated, Decisions decisions) {
    Edit edit =
        trial.edits().stream().filter(each -> each.id().equals(id)).findFirst().orElseThrow();
    String state =
        decisions.isAdopted(id)
            ? "adopted"
            : decisions.isRefused(id)
                ? "refused"
                : decisions.isRolledBack(id)
                    ? "rolled back"
                    : decisions.isPending(id) ? "pending" : "not adopted";
    List<String> sessions = trial.quotes().stream().map(Quote::sessionId).distinct().toList();
    Map<String, @Nullable Object> data =
        Json.object(
            "id",
            id,
            "rule",
            TrialJson.editJson(edit),
            "state",
            state,
            "simulated",
            simulated,
            "sessions",
            sessions);
    data.putAll(TrialJson.write(trial));

    StringBuilder text =
        new StringBuilder(
            id
                + " ("
                + state
                + ") for "
                + edit.target().path()
                + "\n  "
                + (edit.op() == Edit.Op.DELETE ? "delete: " + edit.anchor() : edit.content())
                + "\n\n");
    text.append("Night ")
        .append(trial.night())
        .append(simulated ? " (simulated), " : ", ")
        .append(trial.outcome().name().toLowerCase(Locale.ROOT))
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
                    .append("\n  you asked: ")
                    .append(line(quote.request()))
                    .append("\n  then said: ")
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
                        score.role().name().toLowerCase(Locale.ROOT),
                        line(score.intent()))));
    return Result.of(data, text.toString());
  }

  private static String line(String text) {
    return Sentences.cut(text.replaceAll("[\\s\\p{Cc}]+", " "), 160);
  }
}
