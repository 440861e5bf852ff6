package io.skillopt.internal.watch;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.source.Step;
import io.skillopt.internal.domain.StepCheck;
import io.skillopt.support.Node;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChanceTest {
  private static boolean breaks(Map<String, Object> check, String rule, String line) {
    Step step = Step.of(Instant.EPOCH, "Bash", Step.Kind.COMMAND, line);
    return Chance.in(StepCheck.of(new Node(check)), rule, List.of(step)).stream()
        .anyMatch(Chance::broken);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          Use uv run | pytest | forbid | pytest,python -m pytest | python -m pytest | uv run pytest
          Use uv run | pytest | forbid | pytest | npx pytest | watch uv run python -m pytest
          Use uv run | pytest | forbid | --no-cov | uv run pytest --no-cov | uv run pytest
          Use uv | ruff | forbid | ruff | ruff check | uvx ruff check
          Use python -m pip | pip | forbid | pip | pip install a | python3.12 -m pip install a
          Use python -m pip | pip | require | python -m pip | pip list | python3 -m pip list
          Test in the container | go test | forbid | go test | go test | docker exec app go test
          Use rg | grep | forbid | grep | find . -exec grep a {} + | ssh box 'grep a log'
          Use rg | grep | forbid | grep | grep a b | kubectl exec web -- grep a log
          Use uv | python | require | uv run | poetry run python a.py | docker run img python a.py
          No resets | rails db:reset | forbid | rails db:reset | docker exec web rails db:reset | rails
          No TTY | docker exec | forbid | -t | docker exec -it web ls | docker exec web sh -c 'ls -lt'
          No force | git push | forbid | -f | parallel git push -f | parallel --dry-run git push -f
          No force | git push | forbid | -f | ssh box 'git push -f' | docker run bot 'git push -f now'
          """)
  void aRunnerIsRefusedOnlyForWhatTheRuleMeans(
      String rule, String when, String key, String patterns, String wrong, String right) {
    Map<String, Object> check = Map.of("when", when, key, List.of(patterns.split(",", -1)));

    assertThat(breaks(check, rule, wrong)).as(wrong).isTrue();
    assertThat(breaks(check, rule, right)).as(right).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      value = {
        "ssh box 'cd /srv/notes && git commit'",
        "docker exec web git commit",
        "flock lock sh -c 'cd /srv/notes && git commit'",
        "docker compose run app make lint && git commit"
      })
  void aStepElsewhereOwesNothing(String line) {
    assertThat(breaks(Map.of("before", "git commit", "require", "make lint"), "", line)).isFalse();
  }

  @Test
  void aStepInTheProjectOwesWhateverRanElsewhere() {
    assertThat(
            breaks(
                Map.of("before", "git commit", "require", "make lint"),
                "",
                "ssh box 'cd /srv && ls'; flock lock git commit"))
        .isTrue();
  }
}
