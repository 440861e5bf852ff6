package io.skillopt.source.dsh;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.source.Harvest;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Warning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

class DshFuzzTest {
  private final Log log = new Log("s", 0).turn("a", "A").packedChunks().turn("b", "B");
  private final List<SessionDigest> sessions = new ArrayList<>();
  private final List<Warning> warnings = new ArrayList<>();
  private Path root;
  private Path file;

  @BeforeProperty
  void createStore() throws IOException {
    root = Files.createTempDirectory("dsh");
  }

  @AfterProperty
  void deleteStore() throws IOException {
    for (Path path = file; path.startsWith(root); path = path.getParent()) {
      Files.delete(path);
    }
  }

  /** A damaged length can look like a torn tail, so a true start of the session is allowed. */
  @Property(tries = 400, seed = "1")
  void aDamagedFrameNeverYieldsWrongText(@ForAll long seed) throws IOException {
    file = log.save(root);
    damageAndRead(new Random(seed));

    assertThat(sessions)
        .allSatisfy(
            session -> assertThat("s: [a] A | [b] B").startsWith(DshSourceTest.outline(session)));
  }

  @Property(tries = 400, seed = "2")
  void aDamagedPlainLogIsReadOrSkippedAndLeaksNothing(@ForAll long seed) throws IOException {
    file = log.savePlain(root);
    damageAndRead(new Random(seed));

    assertThat(sessions).noneMatch(session -> DshSourceTest.outline(session).contains("PRIVATE"));
  }

  private void damageAndRead(Random random) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    for (int i = 1 + random.nextInt(3); i > 0; i--) {
      bytes[1 + random.nextInt(bytes.length - 1)] ^= (byte) (1 << random.nextInt(8));
    }
    Files.write(file, bytes);
    sessions.clear();
    warnings.clear();

    new DshSource(root, root, root, Set.of())
        .harvest(Harvest.builder(sessions::add, warnings::add).build());

    assertThat(sessions.size() + warnings.size()).isLessThanOrEqualTo(1);
    assertThat(warnings).allSatisfy(warning -> assertThat(warning.code()).startsWith("dsh."));
    assertThat(warnings).noneMatch(warning -> warning.reason().contains("PRIVATE"));
  }
}
