package io.skillopt.internal.watch;

import io.skillopt.api.backend.Request;
import io.skillopt.api.source.Step;
import io.skillopt.internal.domain.Lesson;
import io.skillopt.internal.domain.Quote;
import io.skillopt.internal.domain.SessionSteps;
import io.skillopt.internal.domain.StepCheck;
import io.skillopt.internal.llm.Model;
import io.skillopt.internal.llm.Prompts;
import io.skillopt.internal.store.CheckBook;
import io.skillopt.support.Node;
import io.skillopt.support.ReplyJson;
import io.skillopt.support.text.Terms;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Has a model write checks for the rules that it has not yet been asked about. */
public final class CheckWriter {
  private static final String STAGE = "checks";
  private static final int MOST_BYTES = 12_000;
  private static final int LONGEST_RULE = 400;
  private static final int STEPS_SHOWN = 2;

  private final CheckBook book;
  private final List<Lesson> lessons;
  private final List<SessionSteps> sessions;

  public CheckWriter(CheckBook book, List<Lesson> lessons, List<SessionSteps> sessions) {
    this.book = book;
    this.lessons = lessons;
    this.sessions = sessions;
  }

  /** Makes at most one call; rules that do not fit wait for the next night. */
  public void write(List<Watched> rules, Model model, Prompts prompts) throws InterruptedException {
    List<Watched> asked = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    for (Watched rule : rules) {
      if (!book.of(rule.id()).settled() && text.length() < MOST_BYTES) {
        asked.add(rule);
        text.append(
            "R"
                + asked.size()
                + ": "
                + (rule.lead().isEmpty() ? "" : "(" + prompts.cut(rule.lead(), LONGEST_RULE) + ") ")
                + prompts.cut(rule.text(), LONGEST_RULE)
                + "\n");
        refused(rule).stream()
            .limit(STEPS_SHOWN)
            .forEach(
                step ->
                    text.append(
                        "  the person refused: "
                            + prompts.cut(step.subject(), SessionSteps.LONGEST_QUOTE)
                            + "\n"));
      }
    }
    Optional<Node> reply =
        asked.isEmpty()
            ? Optional.empty()
            : model
                .ask(
                    STAGE,
                    prompts
                        .forJson(Request.MINE, STAGE, Map.of("RULES", text.toString().strip()), 0)
                        .jsonObject()
                        .build())
                .flatMap(it -> ReplyJson.objectWith(it.text(), "checks"));
    for (int i = 0; reply.isPresent() && i < asked.size(); i++) {
      Watched rule = asked.get(i);
      Optional<StepCheck> check =
          read(reply.get(), "R" + (i + 1))
              .filter(found -> firesWhereCorrected(found, rule))
              .or(() -> rule.check(book));
      book.put(rule.id(), book.of(rule.id()).checking(check));
    }
  }

  private static Optional<StepCheck> read(Node reply, String key) {
    try {
      return Optional.of(reply.get("checks").get(key)).filter(Node::isPresent).map(StepCheck::of);
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  /**
   * The corrected steps are the refused ones that the rule speaks of, and the chances that came
   * before the person objected.
   */
  private boolean firesWhereCorrected(StepCheck check, Watched rule) {
    List<Step> corrected = new ArrayList<>(refused(rule));
    List<Step> broken = new ArrayList<>();
    for (Quote quote : quotes(rule)) {
      for (Chance chance : Chance.in(check, rule.text(), steps(quote))) {
        if (chance.broken()) {
          broken.add(chance.step());
        }
        if (!quote.request().isEmpty() && chance.step().time().isBefore(quote.time())) {
          corrected.add(chance.step());
        }
      }
    }
    return corrected.isEmpty() || corrected.stream().anyMatch(broken::contains);
  }

  private List<Step> refused(Watched rule) {
    Set<String> terms = Terms.of(rule.text());
    return quotes(rule).stream()
        .flatMap(
            quote ->
                steps(quote).stream()
                    .filter(
                        step ->
                            step.outcome() == Step.Outcome.REFUSED
                                && !step.time().isBefore(quote.time()))
                    .limit(1))
        .filter(step -> !Collections.disjoint(terms, Terms.of(step.subject())))
        .toList();
  }

  private List<Quote> quotes(Watched rule) {
    return lessons.stream()
        .filter(lesson -> lesson.basis() == Lesson.Basis.SAID && Auditor.isOf(lesson, rule))
        .flatMap(lesson -> lesson.quotes().stream())
        .toList();
  }

  private List<Step> steps(Quote quote) {
    return sessions.stream()
        .filter(session -> session.id().equals(quote.sessionId()))
        .findFirst()
        .map(SessionSteps::steps)
        .orElse(List.of());
  }
}
