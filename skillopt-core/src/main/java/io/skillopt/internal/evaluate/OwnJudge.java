package io.skillopt.internal.evaluate;

import io.skillopt.internal.domain.Answer;
import io.skillopt.internal.domain.Score;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.internal.llm.NightStopped;
import io.skillopt.support.Parallel;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * One night's calls to an embedder's judge. As with a backend, a failure is no score, and a judge
 * that only fails stops the night.
 */
final class OwnJudge {
  private static final int FAILURES_OF_A_DEAD_JUDGE = 6;

  private final Workspace workspace;
  private final Scorer scorer;
  private final int workers;
  private final List<Throwable> failures = new CopyOnWriteArrayList<>();
  private boolean answering;

  OwnJudge(Workspace workspace, Scorer scorer, int workers) {
    this.workspace = workspace;
    this.scorer = scorer;
    this.workers = workers;
  }

  String identity() {
    return scorer.identity();
  }

  List<Optional<Score>> score(List<Answer> answers) throws InterruptedException {
    int before = failures.size();
    List<Optional<Score>> scores =
        Parallel.map(workspace.executor(), workers, answers, this::score);
    int failed = failures.size() - before;
    if (failed < answers.size()) {
      answering = true;
    } else if (failed >= (answering ? FAILURES_OF_A_DEAD_JUDGE : 1)) {
      Throwable thrown = failures.get(before);
      throw new NightStopped(NightStopped.Cause.BACKEND, describe(thrown), thrown);
    }
    return scores;
  }

  private Optional<Score> score(Answer answer) throws InterruptedException {
    try {
      return scorer.score(answer);
    } catch (InterruptedException e) {
      throw e;
    } catch (Exception | AssertionError e) {
      failures.add(e);
      System.getLogger("io.skillopt").log(System.Logger.Level.WARNING, describe(e), e);
      return Optional.empty();
    }
  }

  int failures() {
    return failures.size();
  }

  Optional<String> failureNote() {
    return failures.stream()
        .findFirst()
        .map(first -> "Some answers have no score, because " + describe(first));
  }

  private String describe(Throwable thrown) {
    return "the judge threw " + workspace.cut(thrown.toString(), 600);
  }
}
