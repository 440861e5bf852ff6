package io.skillopt.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.internal.app.Host;
import io.skillopt.internal.domain.Criterion;
import io.skillopt.internal.domain.PastRequest;
import io.skillopt.internal.domain.Study;
import io.skillopt.internal.domain.Task;
import io.skillopt.internal.mine.History;
import io.skillopt.internal.settings.Keys;
import io.skillopt.support.AtomicFiles;
import io.skillopt.support.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RequestArchiveTest {
  private History history;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    history = new History(folder);
  }

  @Test
  void opensTheFirstFormat() throws Exception {
    try (Host host = history.host();
        InputStream sample = RequestArchiveTest.class.getResourceAsStream("archive-v1.json")) {
      AtomicFiles.write(host.stateDir().resolve("archive.json"), sample.readAllBytes());
    }

    Study study = history.plan().get(0);

    assertThat(study.id()).isEqualTo("lesson_0123456789ab");
    assertThat(study.train())
        .extracting(Task::criterion)
        .containsExactly(Criterion.rubric("Use pnpm."));
    assertThat(History.intents(study, Study.Role.APPLIES)).containsExactly("Resize photos");
    assertThat(history.warnings).isEmpty();
  }

  @Test
  void staysBoundedAndKeepsItsLessons() throws Exception {
    history.set("archive_size", 10).session("Add zod", "npm install", "No, use pnpm.", "Ok.");
    history.installs(IntStream.range(0, 30).mapToObj(i -> "lib" + i).toArray(String[]::new));

    List<PastRequest> entries = history.mine().entries();

    assertThat(entries).hasSize(10).anyMatch(PastRequest::teaches);
    assertThat(entries.get(9).task().intent()).contains("lib29");
  }

  @Test
  void importsThisProjectsTasksFromThePeerOnceAndLeavesItsFileAlone() throws Exception {
    String secret = "ghp_" + "a1B2c3D4e5F6".repeat(3);
    Object here = history.project;
    String state =
        Json.pretty(
            Json.object(
                "task_archive",
                List.of(
                    Json.object(
                        "id",
                        "a",
                        "project",
                        here,
                        "intent",
                        "Push with " + secret,
                        "reference_kind",
                        "rubric",
                        "reference",
                        "Uses SSH"),
                    Json.object(
                        "id",
                        "b",
                        "project",
                        here,
                        "intent",
                        "Add pino",
                        "context_excerpt",
                        "Follow-up constraints from the same session:\n- no, pnpm"),
                    Json.object("id", "c", "project", here + "-other", "intent", "Not ours"),
                    Json.object("id", "d", "project", here))));
    Path file;
    try (Host host = history.host()) {
      file = host.context().get(Keys.STATE_DIR).resolve("state.json");
    }
    AtomicFiles.write(file, state);

    history.mine();
    List<PastRequest> entries = history.mine().entries();

    assertThat(entries).extracting(PastRequest::id).containsExactly("a", "b");
    assertThat(entries.get(0).task().intent()).doesNotContain(secret);
    assertThat(entries.get(0).isShown()).isTrue();
    assertThat(entries.get(1).task().context()).isEmpty();
    assertThat(history.warnings).singleElement().asString().contains("1 of the tasks");
    assertThat(file).hasContent(state);
  }
}
