package io.skillopt.internal.evaluate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.api.SkilloptException;
import io.skillopt.internal.domain.Check;
import io.skillopt.internal.domain.Score;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScoringTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "42|The answer is 42.|true",
        "42|1420|false",
        "42|3.42|false",
        "420|1,420|false",
        "1420|about 1,420 rows|true",
        "npm|use pnpm|false",
        "amount_cents BIGINT|`AMOUNT_CENTS` bigint NOT NULL|true",
        "死锁|发生了死锁问题|true",
        "pnpm|请用pnpm安装|true",
        "++|write i++|true",
        "New York|new-york|true",
        "' '|anything|false"
      })
  void exactRespectsWordBoundaries(String reference, String answer, boolean passes) {
    assertThat(ExactMatch.score(reference, answer).passed()).isEqualTo(passes);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "contains|PNPM|use pnpm|true",
        "not_contains|npm|use NPM|false",
        "regex|^fix\\(\\w+\\): |fix(购物车): x|true",
        "regex|^fix|Fix|false",
        "regex|done\\Z|all done|true",
        "regex|[\\u4e00-\\u9fff]|好|true",
        "max_chars|2|😀😀|true",
        "min_chars|3|😀😀|false",
        "section_present|Risks|## Key risks|true",
        "section_present|Risks|## Risks ahead|false",
        "section_present|Risks|**Key Risks**:|true",
        "section_present|Risks|Risks: none|true",
        "section_contains|risks|## Risks ahead|true",
        "section_contains|risks|##Risks|false",
        "no_refusal|''|> Sorry, I can’t do that|false",
        "no_refusal|''|Done. I cannot see more.|true",
        "invented|x|y|true"
      })
  void eachOperator(String op, String arg, String answer, boolean passes) {
    assertThat(Checks.score(List.of(new Check(op, arg)), answer, List.of()).passed())
        .isEqualTo(passes);
  }

  @Test
  void softIsThePassingShareAndTheReasonNamesWhatFailed() {
    Score score =
        Checks.score(
            List.of(new Check("tool_called", "Search"), new Check("max_chars", "3")),
            "four",
            List.of("search"));
    assertThat(score.soft()).isEqualTo(0.5);
    assertThat(score.reason()).isEqualTo("it must be at most 3 characters long, and is 4");
    assertThat(
            Checks.score(List.of(new Check("max_chars", "1200")), "a".repeat(1201), List.of())
                .reason())
        .contains("under 100 English words");
    assertThat(Checks.claimedToolCalls("tool_call:search. TOOL_CALL: read_file"))
        .containsExactly("search", "read_file");
  }

  @Test
  void aCheckThatCannotRunIsRefusedAndADoubtfulOneWarns() {
    for (Check bad :
        List.of(
            new Check("regex", "(?=x)"),
            new Check("max_chars", "-1"),
            new Check("contains", " "))) {
      assertThatThrownBy(() -> Checks.validate(bad))
          .isInstanceOf(SkilloptException.class)
          .hasMessageContaining(bad.op());
    }
    assertThat(Checks.validate(new Check("invented", ""))).isPresent();
  }
}
