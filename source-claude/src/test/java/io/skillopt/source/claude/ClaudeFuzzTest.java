package io.skillopt.source.claude;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Turn;
import io.skillopt.api.source.Warning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

class ClaudeFuzzTest {
  private Path home;
  private Path file;

  @BeforeProperty
  void createStore() throws IOException {
    home = Files.createTempDirectory("claude");
    file = new Log("s", 0).save(home);
  }

  @AfterProperty
  void deleteStore() throws IOException {
    for (Path path = file; path.startsWith(home); path = path.getParent()) {
      Files.delete(path);
    }
  }

  @Property(tries = 400, seed = "1")
  void damageCostsOnlyTheLinesItTouches(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    Log log =
        new Log("s", 0)
            .user("first 🙂")
            .answer("Looking.")
            .call("Skill", "{'skill':'notes'}")
            .answer("好了");
    int damageable = log.text().getBytes(UTF_8).length - 1;
    byte[] bytes = log.user("last").answer("Done.").text().getBytes(UTF_8);
    for (int i = 1 + random.nextInt(6); i > 0; i--) {
      bytes[1 + random.nextInt(damageable - 1)] =
          (byte)
              (random.nextBoolean()
                  ? random.nextInt()
                  : "\"\\{}[],:\n0".charAt(random.nextInt(10)));
    }
    Files.write(file, bytes);
    List<SessionDigest> sessions = new ArrayList<>();
    List<Warning> warnings = new ArrayList<>();

    new ClaudeSource(home, home).harvest(Harvest.builder(sessions::add, warnings::add).build());

    List<Turn> turns = sessions.get(0).turns();
    assertThat(turns.get(turns.size() - 1).prompts()).containsExactly("last");
    assertThat(turns).noneMatch(turn -> (turn.prompts() + turn.answer()).contains("PRIVATE"));
    assertThat(warnings).allMatch(warning -> warning.code().equals("claude.bad-line"));
  }
}
