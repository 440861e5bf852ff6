package io.skillopt.internal.adopt;

import static io.skillopt.internal.adopt.Project.accepted;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.internal.app.Rules;
import io.skillopt.internal.domain.Decision;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.peer.Receipts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Stops a transaction after each of its writes, with an error that it does not clean up after. */
class RecoveryTest {
  private static final class Killed extends Error {
    private static final long serialVersionUID = 1L;
  }

  private interface Work {
    void run(Transaction transaction) throws IOException;
  }

  /** Returns whether the work had as many writes, and was stopped. */
  private static boolean killedAfter(int writes, Project project, Work work) throws IOException {
    AtomicInteger left = new AtomicInteger(writes);
    try {
      work.run(
          new Rules(project.host)
              .transaction()
              .afterEachWrite(
                  () -> {
                    if (left.decrementAndGet() == 0) {
                      throw new Killed();
                    }
                  }));
      return false;
    } catch (Killed e) {
      return true;
    }
  }

  private static Project staged(Path scratch) throws IOException {
    Project project = new Project(Files.createDirectories(scratch));
    project.stage(accepted(project.rule("Use pnpm."), Patch.add(project.skill, "Tag first.", "")));
    return project;
  }

  private static void adopt(Project project, Transaction transaction) throws IOException {
    PendingRules pending = new Rules(project.host).read();
    new Rules(project.host)
        .adoption(pending, transaction)
        .adopt(pending.rules(), Decision.Action.ADOPT, false);
  }

  /** Recovers, dying again after one write, then two, and so on. Returns whether it is adopted. */
  private static boolean recoversToAllOrNothing(Project project, String notes) throws Exception {
    int writes = 1;
    while (killedAfter(writes, project, Transaction::recover)) {
      writes++;
    }
    boolean adopted = project.pending().isEmpty();
    assertThat(Files.exists(project.skill.path())).isEqualTo(adopted);
    assertThat(Files.exists(project.root.resolve(".claude"))).isEqualTo(adopted);
    assertThat(project.liveRules()).hasSize(adopted ? 1 : 0);
    assertThat(Files.readString(project.memory.path()))
        .startsWith(notes)
        .matches(text -> adopted || text.equals(notes));
    assertThat(
            new Receipts(new Rules(project.host).area())
                .exist(new Rules(project.host).area().latest().orElseThrow()))
        .isEqualTo(adopted);
    try (Stream<Path> files = Files.walk(project.home)) {
      assertThat(files.map(Path::toString))
          .noneMatch(name -> name.endsWith("-draft") || name.endsWith("journal.json"));
    }
    assertThat(project.run(adopted ? "rollback" : "adopt").exitCode()).isZero();
    return adopted;
  }

  @ParameterizedTest
  @CsvSource({"false,false", "false,true", "true,false", "true,true"})
  void isAllOrNothingWhereverItDies(boolean rollback, boolean editedSince, @TempDir Path scratch)
      throws Exception {
    Set<Boolean> endings = new HashSet<>();
    for (int writes = 1; ; writes++) {
      try (Project project = staged(scratch.resolve("run" + writes))) {
        if (rollback) {
          project.run("adopt");
        }
        Work work =
            rollback
                ? transaction ->
                    new Rules(project.host)
                        .adoption(new Rules(project.host).read(), transaction)
                        .rollback(false)
                : transaction -> adopt(project, transaction);
        if (!killedAfter(writes, project, work)) {
          break;
        }
        if (editedSince) {
          Project.edit(project.memory.path(), "Shop", "Store");
        }
        endings.add(
            recoversToAllOrNothing(
                project, editedSince ? Project.NOTES.replace("Shop", "Store") : Project.NOTES));
      }
    }
    assertThat(endings).containsExactlyInAnyOrder(true, false);
  }

  @Test
  void aFileThatCannotBeWrittenChangesNoOther(@TempDir Path scratch) throws Exception {
    try (Project project = staged(scratch)) {
      Path obstacle =
          Project.write(project.root.resolve(".claude"), "a file, where a folder must go");

      assertThat(project.run("adopt").data()).containsEntry("error", "adoption_failed");
      assertThat(project.liveRules()).isEmpty();
      Files.delete(obstacle);
      assertThat(recoversToAllOrNothing(project, Project.NOTES)).isFalse();
    }
  }

  @Test
  void opensTheFirstVersionOfTheLedgerAndTheJournal(@TempDir Path scratch) throws Exception {
    try (Project project = new Project(scratch)) {
      for (String name : List.of("ledger", "journal")) {
        try (InputStream sample = getClass().getResourceAsStream(name + "-v1.json")) {
          String text =
              new String(sample.readAllBytes(), UTF_8).replace("/project", project.root.toString());
          Project.write(project.host.stateDir().resolve(name + ".json"), text);
        }
      }

      assertThat(project.run("history").text()).contains("adopted", "Use pnpm.");
      assertThat(project.warnings)
          .containsExactly("an adoption was cut short, and has now been finished");
    }
  }
}
