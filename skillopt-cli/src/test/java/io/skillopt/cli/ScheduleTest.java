package io.skillopt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.cli.Sandbox.Outcome;
import io.skillopt.support.Hashes;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Schedules with a stand-in crontab, and runs the entries as cron would with a stand-in launcher.
 */
class ScheduleTest {
  private static final String BEGIN = "# >>> skillopt-sleep (managed) >>>\n";
  private static final String END = "# <<< skillopt-sleep (managed) <<<\n";

  @TempDir Path folder;
  private Sandbox sandbox;
  private Path table;

  @BeforeEach
  void standIns() throws IOException {
    sandbox = new Sandbox(folder.resolve("it's 100% \\\\% $(ours) 家"));
    table = folder.resolve("table");
    program(
        "crontab",
        """
        if [ "$1" = - ]; then /bin/cat >"$T/table"
        elif [ -f "$T/table" ]; then /bin/cat "$T/table"
        else echo "no crontab for dev" >&2; exit 1; fi
        """);
    Path launcher = program("skillopt", "printf '%s\\n' \"$@\" >\"$T/arguments\"; env >\"$T/env\"");
    sandbox.environment.put("PATH", launcher.getParent().toString());
    sandbox.environment.put("SKILLOPT_LAUNCHER", launcher.toString());
  }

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
        .hasLineCount(3);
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
  void aKeyFromTheShellIsNotKeptAndItsLackIsAnnounced() throws Exception {
    String key = "sk-" + "x7Qp2".repeat(8);
    sandbox.environment.put("OPENAI_API_KEY", key);
    assertThat(sandbox.run("schedule", "--backend", "openai", "--model", "m").out())
        .startsWith("Warning: the backend will not work at night")
        .contains("api_key_file");
    fire();
    assertThat(Files.readString(table) + Files.readString(folder.resolve("env")))
        .doesNotContain(key);
    Path file = Sandbox.write(folder.resolve("key"), key);
    assertThat(
            sandbox
                .run(
                    "schedule",
                    "--backend",
                    "openai",
                    "--model",
                    "m",
                    "--api-key-file",
                    file.toString())
                .out())
        .doesNotContain("Warning");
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
        .endsWith(mark + END)
        .hasLineCount(3)
        .doesNotContain("--auto-adopt");
  }

  @Test
  void windowsGetsATaskAndAWarning() throws Exception {
    sandbox.environment.put("OS", "Windows_NT");
    String task = "SkillOpt-Sleep-" + Hashes.sha256(sandbox.project.toString()).substring(0, 20);
    program(
        "schtasks",
        "echo \"$*\" >>\"$T/calls\"; [ \"$2\" != /TN ] && echo '\"\\Mine\"' '\"\\" + task + "\"'");
    String state = "--state-dir=" + folder.resolve("state");
    assertThat(sandbox.run("schedule", state).out()).contains("untested");
    assertThat(sandbox.run("unschedule", state).exit()).isZero();
    assertThat(Files.readString(folder.resolve("calls")))
        .contains("/Create /F /SC DAILY /ST 03:17 /TN " + task, "/Delete /F /TN " + task)
        .containsOnlyOnce("/Delete");
  }

  private Path program(String name, String body) throws IOException {
    Path file =
        Sandbox.write(
            folder.resolve("bin").resolve(name), "#!/bin/sh\nT='" + folder + "'\n" + body + "\n");
    return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }

  /** Runs the entry as Debian's cron does: in a bare environment, and only up to a bare %. */
  private int fire() throws Exception {
    String command = Files.readAllLines(table).get(1).split(" ", 6)[5];
    String unescaped =
        Pattern.compile("\\\\([%\\\\])|%.*")
            .matcher(command)
            .replaceAll(match -> match.group(1) == null ? "" : "$1");
    ProcessBuilder cron = new ProcessBuilder("/bin/sh", "-c", unescaped);
    cron.environment().clear();
    return cron.start().waitFor();
  }
}
