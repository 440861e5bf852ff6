package io.skillopt.internal.evaluate;

import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.internal.domain.Answer;
import io.skillopt.internal.domain.Criterion;
import io.skillopt.internal.domain.Score;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.internal.llm.ModelCalls;
import io.skillopt.internal.llm.NightStopped;
import io.skillopt.internal.llm.Prompts;
import io.skillopt.support.Node;
import io.skillopt.support.ReplyJson;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Scores answers: exact and rule criteria here, rubrics with the optimizer's model. */
public final class Judges {
  private static final int MAX_REQUEST = 2_000;
  private static final int MAX_ANSWER = 12_000;

  /**
   * The requirement comes after the answer, or a small model takes the request for it and passes
   * anything. Asked apart whether a requirement applies, it says no whenever it is broken.
   */
  private static final String TEMPLATE = "judge";

  private static final String NO_CRITERION =
      "The answer must do what the request asks, as far as one can without opening files.";
  private static final String ANY_FOCUS = "Judge this requirement:";
  private static final String NARROW_FOCUS =
      "It does not matter whether the answer does what was requested. Judge only this requirement:";

  /** A reply that could be read, which still has no score if the criterion does not apply. */
  private record Ruling(Optional<Score> score) {}

  private final ModelCalls calls;
  private final Prompts prompts;
  private final Optional<OwnJudge> own;
  private boolean understood;

  /**
   * Scores with the built-in judges, or with an embedder's own.
   *
   * @param workers how many answers that one is given at a time
   */
  public Judges(
      Workspace workspace, ModelCalls calls, Prompts prompts, Optional<Scorer> own, int workers) {
    this.calls = calls;
    this.prompts = prompts;
    this.own = own.map(scorer -> new OwnJudge(workspace, scorer, workers));
  }

  /** Returns an embedder's own judge, if that takes the place of the others. */
  Optional<OwnJudge> own() {
    return own;
  }

  /** Returns the scores in order. There is none where the judge failed or did not apply. */
  public List<Optional<Score>> score(List<Answer> answers) throws InterruptedException {
    if (own.isPresent()) {
      return own.get().score(answers);
    }
    Map<Answer, Ruling> rulings = new HashMap<>();
    List<Answer> forModel =
        answers.stream().filter(answer -> byCode(answer).isEmpty()).distinct().toList();
    int tries = calls.triesForJson();
    for (int sample = 0; sample < tries; sample++) {
      ask(
          forModel.stream().filter(answer -> !rulings.containsKey(answer)).toList(),
          sample,
          rulings);
    }
    understood |= !rulings.isEmpty();
    if (!forModel.isEmpty() && !understood) {
      throw new NightStopped(
          NightStopped.Cause.BACKEND,
          "the judge's replies hold no JSON object with a score; choose a more capable optimizer_model");
    }
    return answers.stream()
        .map(answer -> rulings.containsKey(answer) ? rulings.get(answer).score() : byCode(answer))
        .toList();
  }

  private static Optional<Score> byCode(Answer answer) {
    Criterion criterion = answer.task().criterion();
    return switch (criterion.kind()) {
      case EXACT -> Optional.of(ExactMatch.score(criterion.reference(), answer.text()));
      case RULE -> Optional.of(Checks.score(criterion.checks(), answer.text(), answer.toolCalls()));
      case RUBRIC, NONE -> Optional.empty();
    };
  }

  private void ask(List<Answer> answers, int sample, Map<Answer, Ruling> rulings)
      throws InterruptedException {
    List<Optional<Reply>> replies =
        calls
            .optimizer()
            .ask("judge", answers.stream().map(answer -> request(answer, sample)).toList());
    for (int i = 0; i < answers.size(); i++) {
      Answer answer = answers.get(i);
      replies
          .get(i)
          .flatMap(reply -> read(reply.text()))
          .ifPresent(ruling -> rulings.put(answer, ruling));
    }
  }

  private Request request(Answer answer, int sample) {
    String criterion = answer.task().criterion().reference();
    return prompts
        .forJson(
            Request.JUDGE,
            TEMPLATE,
            Map.of(
                "RUBRIC",
                criterion.isBlank() ? NO_CRITERION : criterion,
                "CRITERION",
                criterion,
                "FOCUS",
                criterion.isBlank() ? ANY_FOCUS : NARROW_FOCUS,
                "INTENT",
                prompts.cut(answer.task().intent(), MAX_REQUEST),
                "RESPONSE",
                prompts.cut(answer.text(), MAX_ANSWER)),
            sample)
        .jsonObject()
        .build();
  }

  /** Takes the last ruling in a reply, since the judge may first quote one out of the answer. */
  private static Optional<Ruling> read(String reply) {
    Optional<Ruling> last = Optional.empty();
    for (Node object : ReplyJson.objects(reply)) {
      String mark = ReplyJson.text(object, "score");
      if (mark.equalsIgnoreCase("n/a")
          || ReplyJson.text(object, "applies").equalsIgnoreCase("false")) {
        last = Optional.of(new Ruling(Optional.empty()));
      } else if (mark.matches("0(\\.\\d+)?|1(\\.0+)?")) {
        Score score = Score.marked(Double.parseDouble(mark), reason(object));
        last = Optional.of(new Ruling(Optional.of(score)));
      }
    }
    return last;
  }

  /** A user's own template, like SkillOpt-Sleep's, asks for a {@code reason}. */
  private static String reason(Node ruling) {
    String required = ReplyJson.text(ruling, "required");
    String done = ReplyJson.text(ruling, "done");
    return required.isEmpty() || done.isEmpty()
        ? done + ReplyJson.text(ruling, "reason")
        : "Required: " + required + "; done: " + done;
  }
}
