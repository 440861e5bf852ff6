package io.skillopt.internal.peer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.skillopt.api.SkilloptException;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Nights;
import io.skillopt.internal.domain.Check;
import io.skillopt.internal.domain.Criterion;
import io.skillopt.internal.domain.Study;
import io.skillopt.internal.domain.Task;
import io.skillopt.internal.learn.evidence.Studies;
import io.skillopt.internal.mine.History;
import io.skillopt.internal.settings.LearningOptions;
import io.skillopt.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TasksFileTest {
  private static final String SAMPLE =
      """
      {"format": "skillopt_sleep.tasks.v1", "reviewed": true, "n_sessions": 2, "target_skill_path": "s/SKILL.md",
       "tasks": [
        {"id": "a", "intent": "Six times seven?", "reference_kind": "exact", "reference": 42, "split": "replay"},
        {"id": "b", "intent": "Six times seven, please?", "reference_kind": "Rubric", "reference": "Says 42", "split": "holdout"},
        {"id": 3, "Intent": "Be brief", "judge": {"checks": [{"op": "max_chars", "arg": 72}]}, "split": "test", "new": 1}]}
      """;

  private History history;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    history = new History(folder);
  }

  private TasksFile read(String text) throws IOException {
    try (Host host = history.host()) {
      return new Nights(host).tasks(Files.writeString(history.project.resolve("t.json"), text));
    }
  }

  private List<Study> studies(String text) throws IOException {
    try (Host host = history.host()) {
      return studies(host, read(text));
    }
  }

  @Test
  void theFilesOwnSplitStands() throws IOException {
    TasksFile file = read("\uFEFF" + SAMPLE.replace("\n", "\r\n"));
    assertThat(file.reviewed()).isTrue();
    assertThat(file.sessions()).isEqualTo(2);
    assertThat(file.targetSkillPath()).contains(Path.of("s/SKILL.md"));

    Study study = studies(SAMPLE.replace("72", "72.0")).get(0);
    assertThat(study.train()).extracting(Task::criterion).containsExactly(Criterion.exact("42"));
    assertThat(study.heldOut()).extracting(heldOut -> heldOut.task().id()).containsExactly("b");
    assertThat(study.test())
        .extracting(Task::criterion)
        .containsExactly(Criterion.rule(List.of(new Check("max_chars", "72"))));
  }

  @Test
  void onlyTheValueTrueMeansReviewed() throws IOException {
    assertThat(read(SAMPLE.replace("true", "\"true\"")).reviewed()).isFalse();
    assertThat(read("[{\"id\": \"a\", \"intent\": \"x\", \"reviewed\": true}]").reviewed())
        .isFalse();
    assertThat(read("{\"id\": \"a\", \"intent\": \"x\", \"reviewed\": true}").reviewed()).isFalse();
  }

  @Test
  void aRepeatAcrossTheSplitIsNoEvidence() throws IOException {
    assertThat(studies(SAMPLE.replace(", please", "")).get(0).heldOut()).isEmpty();
    assertThat(history.warnings).singleElement().asString().contains("task b repeats task a");
  }

  @Test
  void jsonLinesWithNoSplitAreSplitBySession() throws IOException {
    String lines =
        IntStream.range(0, 20)
            .mapToObj(
                i ->
                    Json.compact(
                        Json.object(
                            "task_id",
                            "t" + i,
                            "task",
                            "Explain w" + i,
                            "source_sessions",
                            "s" + i / 2)))
            .collect(Collectors.joining("\n\n", "{\"reviewed\": true}\n", "\n"));
    assertThat(read(lines).reviewed()).isTrue();

    Study study = studies(lines).get(0);
    List<Integer> train =
        study.train().stream().map(task -> Integer.parseInt(task.id().substring(1))).toList();
    assertThat(study.heldOut()).isNotEmpty().hasSize(20 - train.size());
    assertThat(train).isNotEmpty().allMatch(i -> train.contains(i ^ 1));
  }

  @Test
  void secretsAreRedactedAndNeverQuotedInAnError() throws IOException {
    String secret = "ghp_" + "a1B2c3D4e5F6".repeat(3);
    assertThat(read(SAMPLE.replace("Six", secret).replace("Says", secret)).tasks().toString())
        .doesNotContain(secret);
    for (String broken :
        List.of(SAMPLE.replace("true", secret), SAMPLE.replace("holdout", secret))) {
      assertThatThrownBy(() -> read(broken)).hasMessageNotContaining("ghp_");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "holdout"          | "dev"            | task 2 (b): "split" must be one of train, val, test
          "id": "b"          | "id": "a"        | task 2 (a): an earlier task has the same "id"
          "Intent"           | "prompt"         | task 3 (3): it needs an "intent"
          "arg": 72          | "arg": -1        | max_chars needs a whole number
          "reference": 42    | "reference": []  | "reference" must be text
          "reference_kind": "exact", | ''       | needs a "reference_kind"
          "id": "b",         | "id": "b"        | not valid JSON at line 4
          1}]}               | 1                | cut off
          tasks.v1           | tasks.v2         | this release reads skillopt_sleep.tasks.v1
          "tasks":           | "items":         | it needs "tasks"
          """)
  void anErrorNamesItsPlace(String good, String bad, String message) {
    assertThatThrownBy(() -> read(SAMPLE.replace(good, bad)))
        .isInstanceOf(SkilloptException.class)
        .hasMessageContaining("t.json")
        .hasMessageContaining(message);
  }

  @Property(tries = 5, seed = "3")
  void aDamagedFileIsReadOrRefusedClearly(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    List<String> pieces =
        List.of(
            "null", "[", "{", "]", "}", "\"", "1e999", "true", "[[]]", "{}", "\\ud800", "\\u0000",
            "");
    history = new History(Files.createTempDirectory(Path.of("target"), "tasks").toAbsolutePath());
    for (int i = 0; i < 60; i++) {
      int from = random.nextInt(SAMPLE.length());
      String damaged =
          SAMPLE.substring(0, from)
              + pieces.get(random.nextInt(pieces.size()))
              + SAMPLE.substring(Math.min(SAMPLE.length(), from + random.nextInt(8)));
      try {
        assertThat(read(damaged).tasks()).allMatch(task -> !task.intent().isBlank());
      } catch (SkilloptException e) {
        assertThat(e.code()).isEqualTo("invalid_tasks_file");
      }
    }
  }

  @Test
  void readsThePeersFilesAndAPublishedBenchmark() {
    Path corpus = Path.of(System.getProperty("skillopt.root"), "../shared/corpus");
    assumeTrue(Files.isDirectory(corpus));
    try (Host host = history.host()) {
      assertThat(
              studies(
                      host,
                      new Nights(host).tasks(corpus.resolve("skillopt-sleep/tasks.reviewed.json")))
                  .get(0)
                  .heldOut())
          .hasSize(3);
      assertThat(new Nights(host).tasks(corpus.resolve("skillopt-sleep/tasks.draft.json")).tasks())
          .hasSize(4);
      assertThat(
              new Nights(host)
                  .tasks(corpus.resolve("gbrain-skillopt-v1/seed-verbose/held-out.jsonl"))
                  .tasks())
          .hasSize(6)
          .allMatch(task -> task.criterion().kind() == Criterion.Kind.RULE);
    }
  }

  private static List<Study> studies(Host host, TasksFile file) {
    return new Studies(LearningOptions.of(host.context()), file.requests())
        .givenTasks(host::warn)
        .recalling(file.requests());
  }
}
