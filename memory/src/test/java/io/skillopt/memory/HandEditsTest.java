package io.skillopt.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files and names as people type and save them. */
class HandEditsTest {
  private Tools memory;

  @BeforeEach
  void open(@TempDir Path home) {
    memory = new Tools(home);
  }

  @Test
  void everyOperationTakesTheNamesThatReadDoes() throws Exception {
    memory.save("facts.md", "## Cafe\u0301 DB\nport 1\n");

    assertThat(memory.read("caf\u00e9 db")).isEqualTo("port 1");
    assertThat(memory.found("caf\u00e9")).hasSize(1);
    assertThat(memory.text("history", "topic", "CAF\u00c9 db")).contains("port 1");
    memory.call("archive", "topic", "caf\u00e9 db");
    assertThat(memory.listed("facts")).isEmpty();
    memory.call("rollback", "topic", "caf\u00e9 db");
    assertThat(memory.fact("caf\u00e9 db", "something else entirely"))
        .containsEntry("duplicate_of", "Cafe\u0301 DB");
  }

  @Test
  void anSopsEndingMayBeInCapitals() throws Exception {
    memory.save("sops/deploy.MD", "\uFEFF\r\n# Ship it\r\n\r\nTag.\r\n");

    assertThat(memory.write("sop", "Deploy!", "Other.")).containsEntry("name", "deploy-2");
    memory.write("sop", "Ship it", "Tag and push.");

    assertThat(memory.listed("sops")).containsExactly("deploy", "deploy-2");
    assertThat(memory.file("sops/deploy.MD")).contains("Tag and push.");
  }

  @Test
  void theIndexMarkersMayBeInLowerCase() throws Exception {
    memory.save("index.txt", "<!-- auto-begin -->\r\n[L2] gone\r\n<!-- auto-end -->\r\n- Ask.");
    memory.fact("db", "port 1");

    assertThat(memory.read("index")).contains("db", "- Ask.").doesNotContain("gone");
  }

  @ParameterizedTest
  @ValueSource(strings = {"##web", "##\tweb", "##\u00a0web", "  ## web"})
  void theCheckNamesAFactThatRunsPastAMistypedHeading(String heading) throws Exception {
    memory.save("facts.md", "## db\nport 1\n\n> Evidence: psql\n\n" + heading + "\nport 2\n");

    assertThat(memory.text("index")).contains("\"db\" runs on past a heading");
  }

  @Test
  void aFolderInAFilesPlaceIsNamed() throws Exception {
    Files.createDirectories(memory.root.resolve("facts.md"));

    assertThatThrownBy(() -> memory.call("list")).hasMessageContaining("facts.md is no file");
  }
}
