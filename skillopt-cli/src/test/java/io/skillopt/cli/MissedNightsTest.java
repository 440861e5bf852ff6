package io.skillopt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Cron's second line, with a stand-in clock and no real pause. */
class MissedNightsTest extends Scheduling {
  @BeforeEach
  void scheduleAndRunOneNight() throws Exception {
    program("sleep", ":");
    program(
        "date", "if [ \"$1\" = -u ]; then echo 2031-01-01T00:00:00Z; else cat \"$T/clock\"; fi");
    sandbox.run("schedule", "--max-tasks", "7");
    setClock("2031-10-01T03:17+09:30");
    fire();
  }

  private void setClock(String time) throws IOException {
    OffsetDateTime now = OffsetDateTime.parse(time);
    Files.writeString(
        folder.resolve("clock"),
        now.toEpochSecond() + now.format(DateTimeFormatter.ofPattern(" xx\n")));
  }

  /** Returns how many nights the second line starts if it fires at each of these times. */
  private long madeUp(String... times) throws Exception {
    long before = Files.size(folder.resolve("nights"));
    for (String time : times) {
      setClock(time);
      assertThat(fire("# make-up-sha256=")).isZero();
    }
    return Files.size(folder.resolve("nights")) - before;
  }

  @Test
  void missedNightsAreMadeUpOnce() throws Exception {
    assertThat(madeUp("2031-10-01T03:20+09:30", "2031-10-02T03:10+09:30")).isZero();
    Files.delete(folder.resolve("arguments"));
    assertThat(madeUp("2031-10-02T03:20+09:30", "2031-10-02T08:10+09:30")).isOne();
    assertThat(folder.resolve("arguments"))
        .content()
        .startsWith("run\n--project\n" + sandbox.project + "\n--max-tasks\n7\n");
    assertThat(madeUp("2031-10-20T09:00+09:30", "2031-10-20T09:10+09:30", "2031-10-21T01:00+09:30"))
        .isOne();
  }

  @Test
  void aNightThatFailsIsNotRepeated() throws Exception {
    program("skillopt", "echo >>\"$T/nights\"; exit 1");
    setClock("2031-10-02T08:00+09:30");
    assertThat(fire("# make-up-sha256=")).isOne();
    assertThat(madeUp("2031-10-02T08:10+09:30")).isZero();
  }

  @Test
  void aCronThatCatchesUpGoesFirst() throws Exception {
    program("sleep", "grep project-sha256 \"$T/table\" | cut -d' ' -f6- | /bin/sh");
    assertThat(madeUp("2031-10-02T05:00+09:30")).isOne();
  }

  @Test
  void clocksThatGoBackRepeatNoNightAndOneThatWasAheadHidesNone() throws Exception {
    assertThat(madeUp("2031-10-01T02:30+08:30", "2031-10-01T03:30+08:30", "2031-10-01T09:00-08:00"))
        .isZero();
    assertThat(madeUp("2030-01-01T09:00+09:30")).isOne();
  }

  @Test
  void anEditOfTheDailyLineIsObeyed() throws Exception {
    String installed = Files.readString(table);
    for (String edit : List.of("#17 3 * * *", "17 3 * * 1", "09 09 1 * *")) {
      Files.writeString(table, installed.replace("17 3 * * *", edit));
      assertThat(madeUp("2031-10-09T12:00+09:30")).as(edit).isZero();
    }
    Files.writeString(
        table, installed.replace("17 3 * * *", "09 08 * * *").replace("tasks 7", "tasks 9"));
    assertThat(madeUp("2031-10-01T08:00+09:30")).isZero();
    assertThat(madeUp("2031-10-01T08:10+09:30")).isOne();
    assertThat(folder.resolve("arguments")).content().contains("--max-tasks\n9\n");
  }

  @Test
  void schedulingMissesNoNight() throws Exception {
    sandbox.run("schedule");
    assertThat(madeUp(OffsetDateTime.now(ZoneId.systemDefault()).minusMinutes(1).toString()))
        .isZero();
  }

  @Test
  void statusSaysWhenTheLastScheduledRunWas() {
    assertThat(sandbox.run("status").out())
        .contains("last scheduled run was at 2031-01-01")
        .doesNotContain("skips a night");
  }
}
