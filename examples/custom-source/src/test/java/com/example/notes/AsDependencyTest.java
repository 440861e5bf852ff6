package com.example.notes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.Skillopt;
import io.skillopt.api.SkilloptException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On the class path, the source is found by its name and its setting is checked. */
class AsDependencyTest {
  @TempDir Path home;
  @TempDir Path project;

  @Test
  void aNightReadsTheNotes() throws Exception {
    Notes.write(home, "monday", project, "Fix the build.", "It passes now.");

    try (Skillopt skillopt = Skillopt.builder(project).home(home).source("notes").build()) {
      assertThat(skillopt.dryRun().data()).containsEntry("n_sessions", 1);
    }
  }

  @Test
  void aMisspeltSettingIsNamed() {
    assertThatThrownBy(() -> Skillopt.builder(project).home(home).setting("note_dir", "x").build())
        .isInstanceOf(SkilloptException.class)
        .hasMessageContaining("notes_dir");
  }
}
