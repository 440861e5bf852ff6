package io.skillopt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.internal.document.Targets;
import io.skillopt.internal.host.Host;
import io.skillopt.internal.host.Hosts;
import io.skillopt.internal.model.Edit;
import io.skillopt.internal.model.NightReport;
import io.skillopt.internal.model.Trial;
import io.skillopt.internal.stage.Staging;
import java.io.IOException;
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
      Edit edit =
          new Edit(
              Targets.resolve(host).skill().orElseThrow(),
              Edit.Op.ADD,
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
              null,
              List.of());
      Staging.stage(
          host,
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
              List.of(trial),
              List.of(),
              "",
              Map.of(),
              List.of(),
              List.of(),
              List.of(),
              "",
              false),
          "");
    }
    assertThat(Path.of(memory)).doesNotExist();

    assertThat(sandbox.run("adopt").err()).isEmpty();
    String name = "releases-" + Edit.ruleId("Tag, then publish.");
    assertThat(sandbox.run("memory", "read", name, "--memory-dir", memory).out())
        .contains("Tag, then publish.", "better on 6 of 6");

    assertThat(sandbox.run("rollback").err()).isEmpty();
    assertThat(sandbox.run("memory", "list", "--memory-dir", memory).out()).doesNotContain(name);
  }
}
