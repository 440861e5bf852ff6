package io.skillopt.cli;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Result;
import io.skillopt.internal.app.Decisions;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Nights;
import io.skillopt.internal.app.OfferEditor;
import io.skillopt.internal.app.Rules;
import io.skillopt.internal.commands.RuleLines;
import io.skillopt.internal.documents.Diffs;
import io.skillopt.internal.documents.Document;
import io.skillopt.internal.documents.RuleText;
import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.Quote;
import io.skillopt.internal.domain.Rule;
import io.skillopt.internal.report.Phrases;
import io.skillopt.internal.report.Standing;
import io.skillopt.internal.store.RuleJson;
import io.skillopt.support.Json;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The {@code review} command. It goes through the offers, best first, and changes nothing until the
 * end, when all that were taken become one adoption. The conversation is on stderr.
 */
final class Review {
  private static final int QUOTES = 3;
  private static final int QUOTE_LENGTH = 300;
  private static final String KEYS = "[a]dopt  [e]dit  [r]eject  [s]kip  [w]here it goes  [q]uit:";

  private final Host host;
  private final OfferEditor editor;
  private final PrintStream out;
  private final Keyboard keyboard;
  private final Map<String, Lesson> lessons = new HashMap<>();
  private final List<Rule> taken = new ArrayList<>();
  private final List<Rule> refused = new ArrayList<>();

  private Review(Host host, PrintStream out, Keyboard keyboard) throws IOException {
    this.host = host;
    this.out = out;
    this.keyboard = keyboard;
    editor = new OfferEditor(host);
    new Nights(host).lessons().forEach(lesson -> lessons.put(lesson.id(), lesson));
  }

  static Result run(Host host, Terminal terminal) throws IOException, InterruptedException {
    try (Keyboard keyboard = Keyboard.of(terminal)) {
      return run(host, terminal, keyboard);
    }
  }

  static Result run(Host host, Terminal terminal, Keyboard keyboard)
      throws IOException, InterruptedException {
    List<List<Rule>> offers =
        Rule.byOffer(
            Standing.group(new Rules(host).pending().rules()).values().stream()
                .flatMap(List::stream)
                .toList());
    if (offers.isEmpty()) {
      return Result.of(
          json(List.of(), List.of()), "Nothing is waiting. `skillopt run` looks for more.");
    }
    return new Review(host, terminal.err(), keyboard).goThrough(offers);
  }

  private Result goThrough(List<List<Rule>> offers) throws IOException, InterruptedException {
    boolean goOn = true;
    for (int i = 0; i < offers.size() && goOn; i++) {
      goOn = ask(offers.get(i), (i + 1) + " of " + offers.size());
    }
    new Decisions(host).decide(taken, refused);
    int adopted = Rule.byOffer(taken).size();
    int rejected = Rule.byOffer(refused).size();
    String text =
        "\nAdopted "
            + adopted
            + ", rejected "
            + rejected
            + ", left "
            + (offers.size() - adopted - rejected)
            + ".\n"
            + RuleLines.byFile(host, taken)
            + (taken.isEmpty() ? "" : "`skillopt rollback` undoes this adoption.\n");
    return Result.of(json(taken, refused), text);
  }

  private static Map<String, ?> json(List<Rule> taken, List<Rule> refused) {
    return Json.object(
        "ok",
        true,
        "adopted_rules",
        taken.stream().map(RuleJson::summary).toList(),
        "rejected_rules",
        refused.stream().map(RuleJson::summary).toList());
  }

  /** Returns whether to go on to the next offer. */
  private boolean ask(List<Rule> offer, String position) throws IOException, InterruptedException {
    List<Rule> copies = offer;
    show(copies, position);
    while (true) {
      List<Rule> before = copies;
      try {
        switch (keyboard.key(KEYS).orElse('q')) {
          case 'a' -> {
            copies.forEach(copy -> editor.check(copy, taken));
            taken.addAll(copies);
            return true;
          }
          case 'r' -> {
            refused.addAll(offer);
            return true;
          }
          case 's' -> {
            return true;
          }
          case 'q' -> {
            return false;
          }
          case 'e' ->
              copies =
                  answer("Rule:", before.get(0).patch().content())
                      .map(text -> editor.changed(before, Optional.of(text), Optional.empty()))
                      .orElse(before);
          case 'w' ->
              copies =
                  answer("project, personal, skill, or a folder:", "")
                      .map(place -> editor.changed(before, Optional.empty(), Optional.of(place)))
                      .orElse(before);
          default -> {}
        }
      } catch (SkilloptException e) {
        out.println(
            "That cannot be done: "
                + RuleText.visible(host.workspace().redact(String.valueOf(e.getMessage()))));
      }
      if (!copies.equals(before)) {
        show(copies, position);
      }
    }
  }

  private Optional<String> answer(String prompt, String start)
      throws IOException, InterruptedException {
    return keyboard.line(prompt, start).filter(text -> !text.isBlank());
  }

  private void show(List<Rule> copies, String position) {
    Rule rule = copies.get(0);
    out.println(
        "\n"
            + position
            + "  "
            + Standing.of(rule).label().toUpperCase(Locale.ROOT)
            + "  "
            + rule.id()
            + (rule.simulated() ? "  (from the mock)" : ""));
    out.println(
        "\n  "
            + RuleText.visible(
                rule.patch().removes() ? Phrases.describe(rule.patch()) : rule.patch().content())
            + "\n");
    List<Quote> quotes =
        Optional.ofNullable(lessons.get(rule.lesson())).map(Lesson::quotes).orElse(List.of());
    for (Quote quote : quotes.subList(Math.max(0, quotes.size() - QUOTES), quotes.size())) {
      out.println(
          "  "
              + Phrases.time(quote.time(), host.context().clock().getZone())
              + "  \""
              + RuleText.clip(
                  RuleText.visible(
                      Lesson.isFailure(rule.lesson())
                          ? quote.request() + ": " + quote.words()
                          : quote.words()),
                  QUOTE_LENGTH)
              + "\"");
    }
    out.println("  Evidence: " + RuleText.visible(rule.evidence()) + "\n");
    for (Rule copy : copies) {
      Document document = editor.withAdopted(copy.target(), taken);
      out.println(
          RuleText.visibleLines(
              Diffs.unified(host.workspace(), document, document.apply(List.of(copy.patch())))));
    }
  }
}
