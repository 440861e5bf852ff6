package io.skillopt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Hosts;
import io.skillopt.internal.app.Schedules;
import io.skillopt.support.Hashes;
import io.skillopt.support.Resources;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleMoveTest extends Scheduling {
  private Path stateDir;
  private Path moved;

  @BeforeEach
  void choosePlaces() {
    stateDir = folder.resolve("state");
    moved = folder.resolve("new 'one' 5% $(x) 新");
  }

  private Host host(Path project) {
    return Hosts.builder()
        .environment(sandbox.environment)
        .workingDirectory(project)
        .setting("state_dir", stateDir)
        .build();
  }

  private Path stateOf(Path project) {
    try (Host host = host(project)) {
      return host.stateDir();
    }
  }

  private Sandbox.Outcome run(String... arguments) {
    return sandbox.run(
        Stream.concat(Stream.of(arguments), Stream.of("--state-dir=" + stateDir))
            .toArray(String[]::new));
  }

  /** Renames the project and its state folder, and has the schedule follow. */
  private boolean move(Path from, Path to) throws Exception {
    Path oldState = Files.createDirectories(stateOf(from));
    Files.move(from, to);
    Files.move(oldState, stateOf(to));
    try (Host host = host(to)) {
      return Schedules.followMove(host, from, oldState);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"short", "two\nlines"})
  void theEntryFollowsWithItsTimeAndSettings(String preferences) throws Exception {
    Path neighbour = Files.createDirectory(Path.of(sandbox.project + "2"));
    sandbox.environment.put("DSH_HOME", neighbour.toString());
    sandbox.environment.put("CODEX_HOME", sandbox.project + "/.codex");
    Sandbox.write(sandbox.project.resolve("tasks.json"), "{}");
    run("schedule", "--hour=5", "--preferences", preferences, "--tasks-file=tasks.json");
    run("schedule", "--project", neighbour.toString());
    List<String> others = Files.readAllLines(table).subList(3, 6);

    assertThat(move(sandbox.project, moved)).isTrue();

    assertThat(Files.readAllLines(table)).hasSize(6).containsAll(others);
    assertThat(table)
        .content()
        .contains("\n17 5 * * * ", "make-up-sha256=" + Hashes.sha256(moved.toString()));
    assertThat(fire()).isZero();
    assertThat(folder.resolve("arguments"))
        .content()
        .contains(
            "--project\n" + moved + "\n", preferences + "\n", moved.resolve("tasks.json") + "\n");
    assertThat(folder.resolve("env"))
        .content()
        .contains("DSH_HOME=" + neighbour + "\n", "CODEX_HOME=" + moved + "/.codex\n");
    assertThat(stateOf(moved).resolve("cron.log")).content().endsWith("=== exit 0\n");

    program("sleep", ":");
    Files.delete(stateOf(moved).resolve("last-start"));
    fire("# make-up-sha256=");
    assertThat(folder.resolve("nights")).hasSize(2);
    assertThat(
            sandbox
                .run("unschedule", "--project", moved.toString(), "--state-dir=" + stateDir)
                .out())
        .startsWith("Unscheduled");
    assertThat(Files.readAllLines(table)).hasSize(4);
  }

  @Test
  void anEntryOfTheFirstReleaseRunsAndFollows() throws Exception {
    Path old = Files.createDirectory(folder.resolve("shop"));
    String id = Hashes.sha256(old.toString());
    UnaryOperator<String> here =
        name ->
            Resources.text(ScheduleMoveTest.class, name)
                .replace("@STATE@", stateOf(old).toString())
                .replace("@ROOT@", folder.toString())
                .replace("@ID@", id);
    Sandbox.write(stateOf(old).resolve("run-night.sh"), here.apply("run-night-v1.txt"));
    Sandbox.write(
        stateOf(old).resolve("schedule.json"),
        "{\"format\": \"skillopt.schedule\", \"version\": 1, \"id\": \""
            + id
            + "\", \"since\": \"2020-01-01T10:00:00Z\"}");
    Files.writeString(table, here.apply("crontab-v1.txt"));
    assertThat(run("status", "--project", old.toString()).out())
        .contains("T04:17:00", "skips a night");

    assertThat(move(old, moved)).isTrue();

    assertThat(fire()).isZero();
    assertThat(table).content().contains("\n17 4 * * * ").hasLineCount(3).doesNotContain(id);
    assertThat(folder.resolve("arguments"))
        .content()
        .contains("--project\n" + moved + "\n", "--max-tasks\n7\n");
    assertThat(run("status", "--project", moved.toString()).out())
        .contains("T04:17:00", "last scheduled run was");
  }

  @Test
  void aFoldersNameNeverBecomesPartOfAKeyCommand() throws Exception {
    Path old = Files.createDirectory(folder.resolve("shop"));
    run("schedule", "--project", old.toString(), "--api-key-command", old + "/key.sh");
    move(old, moved);
    fire();
    assertThat(folder.resolve("arguments"))
        .content()
        .contains("--api-key-command\n" + old + "/key.sh\n");
  }

  @Test
  void aProjectThatWasScheduledThroughALinkFollows() throws Exception {
    Path link = Files.createSymbolicLink(folder.resolve("link"), sandbox.project);
    run("schedule", "--project", link.toString());
    assertThat(move(sandbox.project, moved)).isTrue();
    assertThat(fire()).isZero();
    assertThat(folder.resolve("arguments")).content().contains("--project\n" + moved + "\n");
  }

  @Test
  void aMoveSchedulesNothingThatWasNotScheduled() throws Exception {
    assertThat(move(sandbox.project, moved)).isFalse();
    assertThat(table).doesNotExist();
    run("schedule", "--project", moved.toString());
    Files.writeString(table, "");
    assertThat(move(moved, sandbox.project)).isFalse();
    assertThat(table).isEmptyFile();
  }

  @Test
  void aWindowsTaskFollows() throws Exception {
    Path tasks = useWindows();
    run("schedule", "--hour=5");
    assertThat(move(sandbox.project, moved)).isTrue();

    Path task = tasks.resolve("SkillOpt-Sleep-" + Hashes.sha256(moved.toString()).substring(0, 20));
    assertThat(tasks.toFile().listFiles()).containsExactly(task.toFile());
    assertThat(task)
        .content(StandardCharsets.UTF_16)
        .contains("T05:17:00", stateOf(moved).toString());
    assertThat(stateOf(moved).resolve("run-night.ps1"))
        .content()
        .contains(
            "-LiteralPath '" + moved.toString().replace("'", "''") + "'",
            stateOf(moved).resolve("cron.log").toString())
        .doesNotContain(sandbox.project.toString().replace("'", "''"));
  }
}
