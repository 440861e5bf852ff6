package io.skillopt.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.redact.Redactor;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.Turn;
import java.nio.file.Path;
import java.time.Instant;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedactionPropertiesTest {
  @ParameterizedTest
  @ValueSource(classes = {Labelled.class, WithTwoLabels.class})
  void passARuleThatLeavesOnlyItsLabel(Class<?> suite) {
    assertThat(Suites.failures(suite)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        LeavingSevenDigits.class,
        LeavingOneDigit.class,
        MissingSome.class,
        FindingNothing.class
      })
  void failARuleThatLeavesAnyOfTheSecret(Class<?> suite) {
    assertThat(Suites.failures(suite)).contains("onlyTheLabelOfASecretIsLeft");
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
                    .forEach(match -> findings.secret(match.start(1), match.end(1))));
  }

  static class Labelled extends RedactionProperties {
    @Override
    protected Redactor redactor() {
      return matching("support pin (\\d{6})");
    }

    @Override
    protected Arbitrary<String> secrets() {
      return Secrets.drawn("0123456789", 6).map(digits -> "support pin " + digits);
    }
  }

  static class WithTwoLabels extends Labelled {
    @Override
    protected Redactor redactor() {
      return matching("(?:support pin |locker2 no\\. )(\\d{6})");
    }

    @Override
    protected Arbitrary<String> secrets() {
      return Arbitraries.oneOf(
          super.secrets(), Secrets.drawn("0123456789", 6).map(digits -> "locker2 no. " + digits));
    }
  }

  static class LeavingOneDigit extends Labelled {
    @Override
    protected Redactor redactor() {
      return matching("support pin (\\d{5})");
    }
  }

  static class MissingSome extends Labelled {
    @Override
    protected Redactor redactor() {
      return matching("support pin ([1-9]\\d{5})");
    }
  }

  static class FindingNothing extends Labelled {
    @Override
    protected Arbitrary<String> secrets() {
      return Arbitraries.of("locker 4821");
    }
  }

  static class LeavingSevenDigits extends RedactionProperties {
    @Override
    protected Redactor redactor() {
      return matching("(door#\\d{5})");
    }

    @Override
    protected Arbitrary<String> secrets() {
      return Secrets.drawn("0123456789", 12).map(digits -> "door#" + digits);
    }
  }

  static class Greedy extends RedactionProperties {
    @Override
    protected Redactor redactor() {
      return matching("([0-9a-f]{32,})");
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
