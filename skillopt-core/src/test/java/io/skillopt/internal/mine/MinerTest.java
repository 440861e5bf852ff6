package io.skillopt.internal.mine;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.source.Feedback;
import io.skillopt.internal.domain.Criterion;
import io.skillopt.internal.domain.PastRequest;
import io.skillopt.internal.domain.Side;
import io.skillopt.internal.domain.Task;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MinerTest {
  private History history;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    history = new History(folder);
  }

  @Test
  void aCorrectionInMidSessionJudgesItsOwnRequestAndIsNeverShown() throws Exception {
    history.session(
        "Explain the checkout flow", "It has three steps.",
        "Add zod for validation", "I ran npm install zod",
        "No, we use pnpm here.", "Switched to pnpm.",
        "Now add pino for logging", "Added.",
        "Thanks!", "Welcome.");

    List<PastRequest> entries = history.mine().entries();

    assertThat(entries)
        .extracting(PastRequest::outcome)
        .containsExactly(
            PastRequest.Outcome.UNKNOWN, PastRequest.Outcome.FAIL, PastRequest.Outcome.SUCCESS);
    Task corrected = entries.get(1).judged();
    assertThat(corrected.criterion()).isEqualTo(Criterion.rubric("We use pnpm here."));
    assertThat(corrected.context()).contains("Explain the checkout flow", "three steps");
    assertThat(corrected.attempted()).isEqualTo("I ran npm install zod");
    assertThat(entries)
        .allSatisfy(e -> assertThat(e.task().intent() + e.task().context()).doesNotContain("pnpm"));
    assertThat(entries).extracting(PastRequest::side).containsOnly(Side.TRAIN);
  }

  @Test
  void whatTheUserHadToRepeatIsTakenOutOfTheRequest() throws Exception {
    history.session(
        "Set up the linter, and use pnpm.", "Done.",
        "Add zod for validation. Use pnpm.", "I ran npm install zod",
        "I told you to use pnpm.", "Sorry.");

    Task task = history.mine().entries().get(1).task();

    assertThat(task.intent()).isEqualTo("Add zod for validation.");
    assertThat(task.context()).contains("Set up the linter").doesNotContain("pnpm");
  }

  @Test
  void steeringAndFeedbackCorrectTheirTurn() throws Exception {
    history.add(
        history
            .builder("s")
            .turn(
                history
                    .turn(0)
                    .prompt("Add zod")
                    .prompt("wait, use pnpm")
                    .answer("Ran pnpm add")
                    .build())
            .turn(
                history
                    .turn(1)
                    .prompt("Write the commit message")
                    .answer("Added zod")
                    .feedback(Feedback.negative("Imperative mood"))
                    .build())
            .turn(
                history
                    .turn(2)
                    .prompt("Draft release notes")
                    .answer("Here.")
                    .feedback(Feedback.negative(""))
                    .build())
            .turn(
                history
                    .turn(3)
                    .prompt("List open tickets")
                    .prompt("also count them")
                    .answer("3")
                    .feedback(Feedback.remark("Great job"))
                    .build())
            .build());

    List<PastRequest> entries = history.mine().entries();

    assertThat(entries)
        .extracting(PastRequest::rubric)
        .containsExactly("Use pnpm.", "Imperative mood.", "", "");
    assertThat(entries.get(0).task().attempted()).isEmpty();
    assertThat(entries.get(2).outcome()).isEqualTo(PastRequest.Outcome.FAIL);
    assertThat(entries.get(3).outcome()).isEqualTo(PastRequest.Outcome.SUCCESS);
    assertThat(entries.get(3).task().intent()).contains("also count them");
  }

  @Test
  void aScriptsSinglePromptIsNotMined() throws Exception {
    history.add(
        history.builder("cron", "Summarise the nightly build", "Green.").headless(true).build());
    assertThat(history.mine().entries()).isEmpty();
  }

  @Test
  void theUsersOwnPhrasesCount() throws Exception {
    history.set("neg_feedback", "fout").session("Add zod", "Done.", "Dat is fout", "Sorry.");
    assertThat(history.mine().entries())
        .extracting(PastRequest::outcome)
        .containsExactly(PastRequest.Outcome.FAIL);
  }

  @Test
  void aResumedSessionCorrectsTheRequestThatWasAlreadyArchived() throws Exception {
    history
        .set("val_fraction", 0.99)
        .add(history.builder("s", "Add zod", "I ran npm install").build());
    assertThat(history.mine().entries()).extracting(PastRequest::side).containsExactly(Side.VAL);

    history.add(
        history.builder("s", "Add zod", "I ran npm install", "No, use pnpm.", "Ok.").build());
    history.mine();
    List<PastRequest> entries = history.mine().entries();

    assertThat(entries).hasSize(1);
    assertThat(entries.get(0).corrections()).hasSize(1);
    assertThat(entries.get(0).side()).isEqualTo(Side.TRAIN);
  }

  @Test
  void nearDuplicatesBecomeOneTask() throws Exception {
    history
        .session("Write the weekly sales report", "Here.")
        .session("Please write the weekly sales report!", "Here.")
        .session("write weekly sales reports", "Long.", "Too verbose.", "Shorter.");

    List<PastRequest> entries = history.mine().entries();

    assertThat(entries).hasSize(1);
    assertThat(entries.get(0).sessions()).containsExactly("s0", "s1", "s2");
    assertThat(entries.get(0).rubric()).isEqualTo("Too verbose.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          true  | We use pnpm here.                         | No, pnpm, not npm: npm breaks the lockfile.
          true  | You forgot to run the tests.              | Always run the tests before you finish.
          true  | Commit messages should be imperative.     | No, use the imperative mood in commit subjects.
          true  | Stop adding comments.                     | Don't add comments to the code.
          true  | No emojis please.                         | I told you, drop the emojis.
          true  | Too verbose.                              | Please be more concise.
          true  | 金额一律用整数分存储                          | 不对，金额要用整数存，单位是分
          true  | 注释要用中文写                               | 我说过了，注释用中文
          true  | Never push directly to main.              | We don't push to main, open a pull request.
          true  | Timestamps should be in UTC.              | No, always store times as UTC.
          true  | We use tabs here.                         | No, indent with tabs, not spaces.
          false | We use pnpm here, not npm.                | No, use npm, not pnpm.
          false | We use pnpm here.                         | We use yarn here.
          false | Always run the tests before you commit.   | Never mock the database in tests.
          false | We use vitest for tests.                  | Tests go in the spec folder.
          false | Commit messages should be imperative.     | Never commit to main.
          false | 注释要用中文写                               | 提交信息一律用英文
          """)
  void correctionsThatSayTheSameShareALesson(boolean same, String first, String second)
      throws Exception {
    history.session("Add zod", "Done.", first, "Ok.").mine();
    List<PastRequest> entries =
        history.session("Fix the login", "Done.", second, "Ok.").mine().entries();

    List<String> lessons =
        entries.stream().map(entry -> entry.corrections().get(0).lesson()).toList();
    assertThat(lessons).hasSize(2).doesNotContain("");
    assertThat(lessons.get(0).equals(lessons.get(1))).isEqualTo(same);
  }
}
