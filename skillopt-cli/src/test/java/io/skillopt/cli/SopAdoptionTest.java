package io.skillopt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.internal.adopt.Staging;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Hosts;
import io.skillopt.internal.app.Rules;
import io.skillopt.internal.domain.Audit;
import io.skillopt.internal.domain.NightReport;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Trial;
import io.skillopt.internal.peer.StagingFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A procedure's way from the gate to the real memory plugin. */
class SopAdoptionTest {
  @Test
  void arrivesWithItsEvidenceOnAdoptionAndIsArchivedOnRollback(@TempDir Path scratch)
      throws IOException {
    Sandbox sandbox = new Sandbox(scratch);
    String memory = scratch.resolve("memory").toString();
    try (Host host =
        Hosts.builder()
            .home(sandbox.home)
            .workingDirectory(sandbox.project)
            .setting("stage_sops", true)
            .setting("memory_dir", memory)
            .build()) {
      Patch edit =
          new Patch(
              host.wiring().targets().skill().orElseThrow(),
              Patch.Op.ADD,
              "Tag, then publish.",
              "",
              "",
              "releases");
      Trial trial =
          new Trial(
              "study",
              1,
              List.of(edit),
              Trial.Outcome.ACCEPTED,
              "better on 6 of 6",
              List.of(),
              List.of(),
              new Trial.Gain(6, 0, 1, 0.5, 1),
              null,
              0,
              false,
              false,
              null,
              List.of());
      new Staging(
              host.workspace(),
              host.wiring().adoption(),
              new Rules(host).read(),
              new NightReport(
                  1,
                  Instant.EPOCH,
                  sandbox.project,
                  "openai",
                  "",
                  false,
                  false,
                  1,
                  6,
                  0,
                  List.of(trial),
                  List.of(),
                  "",
                  Map.of(),
                  List.of(),
                  List.of(),
                  List.of(),
                  "",
                  false),
              lesson -> "",
              rule -> false)
          .write(new StagingFiles(host.workspace(), Audit.NONE), "");
    }
    assertThat(Path.of(memory)).doesNotExist();

    Path obstacle = Files.writeString(Path.of(memory), "a file, where the memory must go");
    assertThat(sandbox.run("adopt").err()).contains("--stage-sops=false");
    assertThat(sandbox.project).isDirectoryNotContaining("glob:**/.{agents,claude,dsh}");
    Files.delete(obstacle);

    assertThat(sandbox.run("adopt").err()).isEmpty();
    String name = "releases-" + Patch.ruleId("Tag, then publish.");
    assertThat(sandbox.run("memory", "read", name, "--memory-dir", memory).out())
        .contains("Tag, then publish.", "better on 6 of 6");

    assertThat(sandbox.run("rollback").err()).isEmpty();
    assertThat(sandbox.run("memory", "list", "--memory-dir", memory).out()).doesNotContain(name);
  }
}
