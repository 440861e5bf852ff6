package io.skillopt.internal.learn.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.backend.Reply;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.domain.PastRequest;
import io.skillopt.internal.domain.Study;
import io.skillopt.internal.domain.Task;
import io.skillopt.internal.llm.Model;
import io.skillopt.internal.mine.History;
import io.skillopt.internal.mine.Mined;
import io.skillopt.internal.mine.Miner;
import io.skillopt.internal.store.LessonBook;
import io.skillopt.internal.store.RequestArchive;
import io.skillopt.support.text.Similarity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StudiesTest {
  private static final String NPM = "I ran npm install";

  private History history;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    history = new History(folder);
  }

  @Test
  void aLessonIsLearnedOnOneSideAndCheckedOnEverythingElseItAppliesTo() throws Exception {
    history
        .installs("pino", "sharp")
        .session("Add zod", NPM, "No, use pnpm.", "Ok.", "Now bring in dayjs", NPM)
        .session("Install helmet", NPM, "We use pnpm here, never npm.", "Ok.")
        .session("Explain how stock reservations expire", "A job frees them.");

    Study study = history.plan().get(0);

    assertThat(study.lesson()).isEqualTo("Use pnpm.");
    assertThat(study.quotes()).hasSize(2);
    assertThat(study.train()).extracting(Task::intent).containsExactly("Add zod");
    assertThat(History.intents(study, Study.Role.DIRECT)).containsExactly("Install helmet");
    assertThat(History.intents(study, Study.Role.APPLIES))
        .containsExactly("Add pino to the app", "Add sharp to the app");
    assertThat(History.intents(study, Study.Role.UNRELATED))
        .containsExactly("Explain how stock reservations expire");
    assertThat(history.installs("stripe").plan().get(0).id()).isEqualTo(study.id());
  }

  @Test
  void whatReflectionSawIsNeverHeldOutAgain() throws Exception {
    history.session("Add zod", NPM, "No, use pnpm.", "Ok.").installs("pino", "sharp");
    RequestArchive archive = history.mine();
    archive.markShown(List.of(RequestArchive.RECALLED + archive.entries().get(1).id()));
    archive.save();

    assertThat(History.intents(history.plan().get(0), Study.Role.APPLIES))
        .containsExactly("Add sharp to the app");
  }

  @Test
  void lessonsAreRankedByRecurrenceAndAOneOffIsNoStudy() throws Exception {
    history
        .session("Add zod", NPM, "No, use pnpm.", "Ok.")
        .session("Install helmet", NPM, "pnpm, not npm", "Ok.")
        .session("Rename the helper", "Renamed.", "No, the other file.", "Ok.")
        .session("Log the order", "Done.", "Never log card numbers.", "Ok.");

    assertThat(history.plan())
        .extracting(Study::lesson)
        .containsExactly("Use pnpm.", "Never log card numbers.");
  }

  @Test
  void aModelIsAskedAboutEachRequestUntilItHasAnswered() throws Exception {
    history
        .session("Log the order", "Done.", "Never expose card numbers.", "Ok.")
        .session("Build the receipt email", "Built.")
        .session("Tidy the card component", "Tidied.");
    AtomicInteger calls = new AtomicInteger();
    List<String> replies = List.of("Hmm.", "{\"L1\": [2, 9]}");
    Model model =
        (stage, requests) -> List.of(Optional.of(Reply.of(replies.get(calls.getAndIncrement()))));
    for (int night = 0; night < 3; night++) {
      try (Host host = history.host()) {
        RequestArchive archive = history.mine();
        Study study =
            history
                .plan(
                    archive.entries(),
                    Optional.of(new RequestChooser(model, host.wiring().prompts(), 8000)))
                .get(0);
        archive.save();
        assertThat(History.intents(study, Study.Role.APPLIES))
            .isEqualTo(night == 0 ? List.of() : List.of("Build the receipt email"));
      }
    }
    assertThat(calls).hasValue(2);
  }

  @Test
  void recallFindsChineseTasks() throws Exception {
    history
        .session("给订单表加一个折扣字段", "好。", "不对，金额一律用整数分。", "好。")
        .session("Explain the login flow", "Long.", "Never mention vendors.", "Ok.")
        .session("给退款表加一个折扣说明", "好。", "以后迁移都要写回滚。", "好。")
        .set("recall_k", 1);

    List<Task> train = history.plan().get(0).train();

    assertThat(train).extracting(Task::intent).containsExactly("给退款表加一个折扣说明", "给订单表加一个折扣字段");
    assertThat(train.get(1).id()).startsWith(RequestArchive.RECALLED);
  }

  @Test
  void fanOutAlsoTriesALessonOnTheSkillThatWasInUse() throws Exception {
    history.add(
        history
            .builder("s", "Draft the notes", "Here.", "Always credit contributors.", "Ok.")
            .skill("release-notes")
            .build());
    assertThat(history.plan()).extracting(Study::skillHint).containsExactly("");
    assertThat(history.set("multi_skill_fanout", true).plan())
        .extracting(Study::skillHint)
        .containsExactly("", "release-notes");
  }

  @Test
  void aTargetSkillKeepsTheLessonsThatShareItsWords() throws Exception {
    Path skill = Files.writeString(history.project.resolve("SKILL.md"), "How to write migrations.");
    history
        .set("target_skill_path", skill.toString())
        .session("Add zod", NPM, "We use pnpm here.", "Ok.")
        .session("Create the orders migration", "Done.", "Always include a rollback.", "Ok.");

    assertThat(history.plan())
        .extracting(Study::lesson)
        .containsExactly("Always include a rollback.");
    assertThat(history.set("target_task_filter", false).plan()).hasSize(2);
  }

  @Property(tries = 10, seed = "7")
  void nothingHeldOutTouchesTraining(@ForAll long seed) throws Exception {
    Random random = new Random(seed);
    List<String> things =
        List.of("cart", "login", "refund", "invoice", "search", "stock", "coupon");
    List<String> asks =
        List.of(
            "Add logging to the %s page", "Why is the %s query slow?", "Install a library for %s");
    List<String> replies =
        List.of("No, use pnpm.", "Never log emails.", "Thanks.", "No, the other file.", "ok", "ok");
    History growing =
        new History(Files.createTempDirectory(Path.of("target"), "studies").toAbsolutePath());
    try (Host host = growing.host()) {
      RequestArchive archive = RequestArchive.inMemory(100);
      for (int night = 0; night < 12; night++) {
        List<String> texts = new ArrayList<>();
        for (int turn = random.nextInt(3); turn >= 0; turn--) {
          texts.addAll(
              List.of(
                  asks.get(random.nextInt(3)).formatted(things.get(random.nextInt(7))),
                  NPM,
                  replies.get(random.nextInt(6)),
                  "Ok."));
        }
        new Miner(
                host.workspace(),
                host.wiring().mining(),
                LessonBook.inMemory(),
                archive,
                Mined.nothing())
            .byCues(growing.session(texts.toArray(String[]::new)).fresh());
        List<PastRequest> shownBefore =
            archive.entries().stream().filter(PastRequest::isShown).toList();
        for (Study study : growing.plan(archive.entries(), Optional.empty())) {
          List<PastRequest> seen =
              Stream.concat(
                      shownBefore.stream(),
                      study.train().stream().map(task -> archive.find(task.id()).orElseThrow()))
                  .toList();
          for (Task task : study.unseen()) {
            assertThat(seen)
                .allSatisfy(
                    shown -> {
                      assertThat(archive.find(task.id()).orElseThrow().sessions())
                          .doesNotContain(shown.session());
                      assertThat(Similarity.of(task.intent(), shown.task().intent()))
                          .isLessThan(Similarity.NEAR_DUPLICATE);
                    });
          }
          archive.markShown(study.train().stream().map(Task::id).toList());
        }
      }
    }
  }
}
