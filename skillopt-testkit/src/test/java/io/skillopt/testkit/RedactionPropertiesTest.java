package io.skillopt.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.redact.Redactor;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.Turn;
import java.nio.file.Path;
import java.time.Instant;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitrary;
import org.junit.jupiter.api.Test;

class RedactionPropertiesTest {
  @Test
  void failARuleThatStopsShort() {
    assertThat(Suites.failures(StoppingShort.class)).contains("aPlantedSecretNeverSurvives");
  }

  @Test
  void failARuleThatTakesTooMuch() {
    assertThat(Suites.failures(Greedy.class)).contains("cleanTextIsUnchanged");
  }

  @Test
  void passASourceThatKeepsText() {
    assertThat(Suites.failures(Faithful.class)).isEmpty();
  }

  @Test
  void failASourceThatWrapsLines() {
    assertThat(Suites.failures(Wrapping.class)).containsExactly("aSecretInASessionNeverSurvives");
  }

  private static Redactor matching(String regex) {
    Pattern pattern = Pattern.compile(regex);
    return Redactor.standard()
        .with(
            (text, findings) ->
                pattern
                    .matcher(text)
                    .results()
                    .forEach(match -> findings.secret(match.start(), match.end())));
  }

  static class StoppingShort extends RedactionProperties {
    @Override
    protected Redactor redactor() {
      return matching("door#\\d{4}");
    }

    @Override
    protected Arbitrary<String> secrets() {
      return Secrets.drawn("0123456789", 14).map(digits -> "door#" + digits);
    }
  }

  static class Greedy extends RedactionProperties {
    @Override
    protected Redactor redactor() {
      return matching("[0-9a-f]{32,}");
    }
  }

  static class Faithful extends SourceRedactionProperties {
    @Override
    protected SessionSource sourceWith(Path home, String prompt, String answer) {
      Turn turn = Turn.builder(Instant.EPOCH).prompt(prompt).answer(answer).build();
      return harvest -> harvest.add(SessionDigest.builder("one", "/shop").turn(turn).build());
    }
  }

  static class Wrapping extends Faithful {
    @Override
    protected SessionSource sourceWith(Path home, String prompt, String answer) {
      return super.sourceWith(home, prompt, answer.replaceAll("(.{30})", "$1\n"));
    }
  }
}
