package io.skillopt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.cli.Sandbox.Outcome;
import io.skillopt.support.Hashes;
import io.skillopt.support.Node;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;

class ScheduleTest extends Scheduling {
  private static final String BEGIN = "# >>> skillopt-sleep (managed) >>>\n";
  private static final String END = "# <<< skillopt-sleep (managed) <<<\n";

  @ParameterizedTest
  @ValueSource(strings = {"50% \"short\"; `x` \\'\\", "two\nlines", "-dash"})
  void theEntryKeepsFlagsAndSettingsFromTheEnvironment(String preferences) throws Exception {
    sandbox.environment.put("DSH_HOME", "/srv/dsh home");
    Outcome scheduled =
        sandbox.run(
            "schedule",
            "--hour",
            "0",
            "--minute",
            "5",
            "--source",
            "dsh",
            "--max-tasks",
            "7",
            "--auto-adopt",
            "--preferences=" + preferences);
    assertThat(scheduled.out()).contains("00:05", "without asking", "only simulates");
    assertThat(Files.readString(table))
        .startsWith(BEGIN + "5 0 * * * ")
        .endsWith(END)
        .hasLineCount(4);
    assertThat(fire()).isZero();
    assertThat(Files.readString(folder.resolve("arguments")))
        .startsWith("run\n--project\n" + sandbox.project + "\n")
        .contains("--source\ndsh\n", "--max-tasks\n7\n", "--auto-adopt\n", preferences + "\n");
    assertThat(Files.readString(folder.resolve("env")))
        .contains("DSH_HOME=/srv/dsh home\n", "JAVA_HOME=/", "HOME=" + sandbox.home);
  }

  @Test
  void otherLinesSurviveByteForByte() throws Exception {
    byte[] mine =
        "MAILTO=\"\"\r\n\n# caf\u00e9 \n1 1 * * * backup  \n".getBytes(StandardCharsets.ISO_8859_1);
    Files.write(table, mine);
    String other = Files.createDirectory(folder.resolve("other")).toString();
    sandbox.run("schedule");
    sandbox.run("schedule", "--hour", "4");
    sandbox.run("schedule", "--project", other);
    assertThat(sandbox.run("unschedule", "--json").json().get("removed").number().intValue())
        .isOne();
    assertThat(Files.readString(table, StandardCharsets.ISO_8859_1))
        .containsOnlyOnce("project-sha256")
        .contains(other);
    assertThat(sandbox.pipe("{\"all\": true}", "call", "skillopt_unschedule").exit()).isEqualTo(2);
    sandbox.run("unschedule", "--all");
    assertThat(table).hasBinaryContent(mine);
  }

  @Test
  void nothingIsWrittenWhenTheCrontabCannotBeRead() throws Exception {
    program("crontab", "[ \"$1\" = -l ] || : >\"$T/table\"; echo 'I/O error' >&2; exit 1");
    for (String command : List.of("schedule", "unschedule")) {
      Outcome outcome = sandbox.run(command);
      assertThat(outcome.exit()).isOne();
      assertThat(outcome.err()).contains("I/O error");
    }
    assertThat(table).doesNotExist();
  }

  @Test
  void withoutCrontabTheLineIsShown() throws Exception {
    Files.delete(folder.resolve("bin/crontab"));
    Outcome outcome = sandbox.run("schedule");
    assertThat(outcome.exit()).isOne();
    assertThat(outcome.err()).contains("17 3 * * * /bin/sh");
  }

  @Test
  void badSettingsScheduleNothing() {
    for (String flag :
        List.of(
            "--hour=24",
            "--minute=-1",
            "--backend=nope",
            "--source=nope",
            "--preferences=use ghp_" + "a1B2c3".repeat(6))) {
      assertThat(sandbox.run("schedule", flag).exit()).as(flag).isEqualTo(2);
    }
    assertThat(table).doesNotExist();
  }

  @Test
  void statusShowsTheNextRunAndAFailureAndTheLogIsBounded() throws Exception {
    program("skillopt", "head -c 900000 /dev/zero; echo broke >&2; exit 7");
    Path log = Path.of(sandbox.run("schedule", "--json").json().get("log").text());
    assertThat(fire()).isOne();
    fire();
    assertThat(Files.size(log)).isEqualTo(512 * 1024);
    assertThat(Files.readString(log)).endsWith("broke\n=== exit 7\n");
    assertThat(sandbox.run("status").out()).contains("T03:17:00", "failed (exit 7)");
    Files.writeString(table, "");
    assertThat(sandbox.run("status").out()).contains("has been removed");
  }

  @Test
  void firstReleaseStateIsRead() throws Exception {
    Path state = Path.of(sandbox.run("schedule", "--json").json().get("log").text()).getParent();
    Files.writeString(
        state.resolve("schedule.json"),
        "{\"format\": \"skillopt.schedule\", \"version\": 1, \"id\": \"0\", \"since\": \"2020-01-01T10:00:00Z\"}");
    Files.writeString(
        state.resolve("last-run.json"),
        "{\"format\": \"skillopt.last-run\", \"version\": 1, \"started\": \"2020-01-02T03:17:00Z\", \"pid\": 4194305, \"exit_code\": null}");
    Outcome status = sandbox.run("status");
    assertThat(status.out()).contains("2020-01-02T03:17:00Z, failed (it was cut short)");
    assertThat(status.err()).doesNotContain("corrupt");
  }

  @Test
  void thePeersEntryIsTakenOver() throws Exception {
    String mark = " # project-sha256=" + Hashes.sha256(sandbox.project.toString()) + "\n";
    Files.writeString(
        table,
        BEGIN
            + "30 2 * * * python -m skillopt_sleep run --backend openai --auto-adopt"
            + mark
            + END);
    assertThat(sandbox.run("schedule").out()).contains("replaces the entry", "had --auto-adopt");
    assertThat(Files.readString(table))
        .startsWith(BEGIN + "30 2 * * * /bin/sh")
        .contains("--backend openai")
        .contains(mark)
        .hasLineCount(4)
        .doesNotContain("--auto-adopt");
  }

  @Test
  void windowsGetsATaskThatMakesUpANightAlsoOnBattery() throws Exception {
    Path tasks = useWindows();
    Path mine = Files.createFile(tasks.resolve("Mine"));
    Path task =
        tasks.resolve(
            "SkillOpt-Sleep-" + Hashes.sha256(sandbox.project.toString()).substring(0, 20));
    String state = "--state-dir=" + folder.resolve("R&D's <state>");
    Node scheduled = sandbox.run("schedule", state, "--json").json();
    assertThat(scheduled.get("warnings").items(Node::text))
        .anyMatch(warning -> warning.contains("untested"));

    Document xml = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(task.toFile());
    Function<String, String> value =
        name -> xml.getElementsByTagName(name).item(0).getTextContent();
    assertThat(
            Stream.of("StartWhenAvailable", "DisallowStartIfOnBatteries", "StopIfGoingOnBatteries")
                .map(value))
        .containsExactly("true", "false", "false");
    assertThat(scheduled.get("next_run").text())
        .startsWith(value.apply("StartBoundary"))
        .contains("T03:17:00");
    assertThat(value.apply("Arguments")).contains("-File \"" + folder.resolve("R&D's <state>"));
    assertThat(sandbox.run("status", state).out())
        .contains("T03:17:00")
        .doesNotContain("skips a night");
    assertThat(sandbox.run("unschedule", state).exit()).isZero();
    assertThat(task).doesNotExist();
    assertThat(mine).exists();
  }
}
