package io.skillopt.internal.mine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.skillopt.internal.domain.Correction;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DetectorTest {
  @Test
  void labelsTheMessagesThatTheCuesWereWrittenAgainst() throws IOException {
    LabelledMessages result = LabelledMessages.score("messages-tuning.txt");
    assertThat(result.missed()).hasSizeLessThanOrEqualTo(18);
    assertThat(result.falseAlarms()).hasSizeLessThanOrEqualTo(0);
  }

  @Test
  void keepsItsScoreOnMessagesThatItWasNotTunedOn() throws IOException {
    LabelledMessages result = LabelledMessages.score("messages-fresh.txt");
    assertThat(result.corrections() - result.missed().size()).isGreaterThanOrEqualTo(46);
    assertThat(result.falseAlarms()).hasSizeLessThanOrEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          no, use pnpm                                         | REMARK    | Use pnpm.
          Nope, pnpm.                                          | REMARK    | Use pnpm.
          Thanks, but we use pnpm here. Now add pino.          | RULE      | We use pnpm here.
          Why did you use npm?                                 | REMARK    | Do not use npm.
          You forgot to run the tests.                         | REMARK    | Run the tests.
          Can you not comment every line?                      | REMARK    | Do not comment every line.
          Use tabs, as I said before.                          | RULE      | Use tabs.
          You used npm again.                                  | RULE      | Do not repeat this mistake: You used npm again.
          不对，用 pnpm。                                        | REMARK    | 用 pnpm。
          我不是说过用 pnpm 吗？                                   | RULE      | 用 pnpm。
          怎么又用 npm 了                                        | RULE      | 不要用 npm。
          你忘了跑测试                                            | REMARK    | 要跑测试。
          No, the other file.                                  | ONE_OFF   | The other file.
          That's not what I asked for.                         | ONE_OFF   | ""
          No. Before a release, tag it and then push the tag.  | PROCEDURE | Before a release, tag it and then push the tag.
          不对，发布前要先跑测试，再打标签。                           | PROCEDURE | 发布前要先跑测试，再打标签。
          """)
  void makesACriterionOfTheWords(String message, Correction.Kind kind, String instruction) {
    assertThat(LabelledMessages.found("I ran npm install.", "after", message))
        .extracting(Correction::kind, Correction::instruction)
        .containsExactly(tuple(kind, instruction));
  }

  @Test
  void readsBothEndsOfAHugePaste() {
    String paste = "```\n" + "no, wrong ( ` \" a_\n".repeat(50_000) + "```\n";
    assertThat(LabelledMessages.found("Done.", "after", paste + "What is this?")).isEmpty();
    assertThat(LabelledMessages.found("Done.", "after", paste + "We use pnpm here.")).hasSize(1);
  }
}
