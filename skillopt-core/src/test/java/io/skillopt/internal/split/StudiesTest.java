package io.skillopt.internal.split;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.backend.Reply;
import io.skillopt.internal.archive.Archive;
import io.skillopt.internal.archive.Entry;
import io.skillopt.internal.archive.Side;
import io.skillopt.internal.call.Model;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.io.Json;
import io.skillopt.internal.mine.History;
import io.skillopt.internal.mine.Miner;
import io.skillopt.internal.model.Study;
import io.skillopt.internal.model.Task;
import io.skillopt.internal.text.Similarity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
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
        .session("升级一下所有依赖", "已运行 npm update")
        .session("Explain how stock reservations expire", "A job frees them.");

    Study study = history.plan().get(0);

    assertThat(study.lesson()).isEqualTo("Use pnpm.");
    assertThat(study.quotes()).hasSize(2);
    assertThat(study.train()).extracting(Task::intent).containsExactly("Add zod");
    assertThat(History.intents(study, Study.Role.DIRECT)).containsExactly("Install helmet");
    assertThat(History.intents(study, Study.Role.APPLIES))
        .containsExactly("Add pino to the app", "Add sharp to the app", "升级一下所有依赖");
    assertThat(History.intents(study, Study.Role.UNRELATED))
        .containsExactly("Explain how stock reservations expire");
    assertThat(history.installs("stripe").plan().get(0).id()).isEqualTo(study.id());
  }

  @Test
  void aLessonThatNamesNoToolFindsItsRequestsByTheirKind() throws Exception {
    history
        .session(
            "Write a commit message for the cart fix",
            "Fixed cart rounding",
            "No, subjects should be imperative.",
            "Ok.")
        .session("Commit the login change", "Committed as \"Fixed login\".")
        .session("Give me a commit message for this diff", "Added refunds")
        .session("给这次改动写个提交信息", "Added cache")
        .session("Why is the product list slow?", "It queries once per row.")
        .session("Write a test for the refund route", "Added refund.test.ts.");

    assertThat(History.intents(history.plan().get(0), Study.Role.APPLIES))
        .containsExactlyInAnyOrder(
            "Commit the login change", "Give me a commit message for this diff", "给这次改动写个提交信息");
  }

  @Test
  void whatReflectionSawIsNeverHeldOutAgain() throws Exception {
    history.session("Add zod", NPM, "No, use pnpm.", "Ok.").installs("pino", "sharp");
    Archive archive = history.mine();
    archive.markShown(List.of(Archive.RECALLED + archive.entries().get(1).id()));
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
  void aSettledLessonLeavesItsRoomToTheNext() throws Exception {
    history
        .set("max_tasks", 3)
        .session("Log the order", "Done.", "Never log card numbers.", "Ok.")
        .session("Add zod", NPM, "We use pnpm here.", "Ok.")
        .installs("pino", "sharp", "stripe");
    assertThat(history.plan())
        .singleElement()
        .satisfies(study -> assertThat(study.heldOut()).hasSize(2));

    try (Host host = history.host()) {
      assertThat(
              Studies.plan(
                  host, history.mine(), Optional.empty(), s -> !s.lesson().contains("pnpm")))
          .extracting(Study::lesson)
          .containsExactly("Never log card numbers.");
    }
  }

  @Test
  void aModelIsAskedAboutEachRequestUntilItAlsoPicksTheCorrectedOne() throws Exception {
    history
        .session("Log the order", "Done.", "Never expose card numbers.", "Ok.")
        .session("Build the receipt email", "Built.");
    AtomicInteger calls = new AtomicInteger();
    List<String> replies = List.of("Hmm.", "{\"applies\": [1, 4]}", "{\"applies\": [1, 2, 9]}");
    Model model =
        (stage, requests) -> List.of(Optional.of(Reply.of(replies.get(calls.getAndIncrement()))));

    for (int night = 0; night < 4; night++) {
      try (Host host = history.host()) {
        Archive archive = history.mine();
        Study study = Studies.plan(host, archive, Optional.of(model)).get(0);
        archive.save();
        assertThat(History.intents(study, Study.Role.APPLIES)).hasSize(night < 2 ? 0 : 1);
      }
    }
    assertThat(calls).hasValue(3);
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
    assertThat(train.get(1).id()).startsWith(Archive.RECALLED);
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

  @Test
  void aModelsRubricCountsOnlyOnARecurringTheme() throws Exception {
    List<String> requests =
        List.of(
            "Write the weekly sales report for Spain",
            "Write the weekly sales report for Peru",
            "Explain the login flow");
    requests.forEach(request -> history.session(request, "Here."));
    Model model =
        (stage, asked) ->
            requests.stream()
                .map(
                    request ->
                        Optional.of(
                            Reply.of(
                                Json.compact(
                                    Json.object("intent", request, "rubric", "Has totals.")))))
                .toList();
    history.mine(Optional.of(model));

    assertThat(history.plan())
        .singleElement()
        .satisfies(
            study -> {
              assertThat(study.id()).isEqualTo("tasks");
              assertThat(study.train()).hasSize(1);
              assertThat(study.heldOut()).hasSize(1);
            });
  }

  @Property(tries = 10, seed = "7")
  void sidesLastAndNothingHeldOutTouchesTraining(@ForAll long seed) throws Exception {
    Random random = new Random(seed);
    List<String> things =
        List.of("cart", "login", "refund", "invoice", "search", "stock", "coupon");
    List<String> asks =
        List.of(
            "Add logging to the %s page", "Why is the %s query slow?", "Install a library for %s");
    List<String> replies =
        List.of("No, use pnpm.", "Never log emails.", "Thanks.", "No, the other file.", "ok", "ok");
    Path folder = Files.createTempDirectory(Path.of("target"), "studies");
    History growing = new History(folder.toAbsolutePath());
    Map<String, Side> sides = new HashMap<>();
    try (Host host = growing.host()) {
      Archive archive = Archive.inMemory(host);
      for (int night = 0; night < 12; night++) {
        List<String> texts = new ArrayList<>();
        for (int turn = random.nextInt(3); turn >= 0; turn--) {
          String ask = asks.get(random.nextInt(3)).formatted(things.get(random.nextInt(7)));
          texts.addAll(List.of(ask, NPM, replies.get(random.nextInt(6)), "Ok."));
        }
        Miner.mine(
            host, growing.session(texts.toArray(String[]::new)).fresh(), archive, Optional.empty());
        for (Entry entry : archive.entries()) {
          Side before = sides.put(entry.id(), entry.side());
          assertThat(entry.side()).isIn(before == null ? entry.side() : before, Side.TRAIN);
          assertThat(archive.entries())
              .filteredOn(other -> other.session().equals(entry.session()))
              .allMatch(other -> other.side() == entry.side());
        }
        List<Study> studies = Studies.plan(host, archive, Optional.empty());
        studies.forEach(study -> archive.markShown(study.train().stream().map(Task::id).toList()));
        for (Task task :
            studies.stream().flatMap(study -> Studies.unseen(study).stream()).toList()) {
          Entry heldOut = archive.find(task.id()).orElseThrow();
          assertThat(archive.entries())
              .filteredOn(Entry::isShown)
              .allSatisfy(
                  shown -> {
                    assertThat(heldOut.sessions()).doesNotContain(shown.session());
                    assertThat(Similarity.of(task.intent(), shown.task().intent()))
                        .isLessThan(Similarity.NEAR_DUPLICATE);
                  });
        }
      }
    }
  }
}
