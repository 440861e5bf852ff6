package io.skillopt.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.redact.Redactor;
import io.skillopt.api.source.SessionSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/**
 * Checks that a source hands text over in a form in which the host still finds its secrets. One
 * that cuts, wraps or re-encodes text fails. Extend it in a test class.
 */
public abstract class SourceRedactionProperties {
  /** For subclasses. */
  protected SourceRedactionProperties() {}

  /** Writes a session of one turn under this empty folder, and returns a source that reads it. */
  protected abstract SessionSource sourceWith(Path home, String prompt, String answer)
      throws Exception;

  /** Returns the redactor that the host would use. */
  protected Redactor redactor() {
    return Redactor.standard();
  }

  /** Returns the texts to plant. */
  @Provide
  protected Arbitrary<PlantedSecret> planted() {
    return Secrets.planted();
  }

  @Property(seed = "1", tries = 100)
  void aSecretInASessionNeverSurvives(
      @ForAll("planted") PlantedSecret prompt, @ForAll("planted") PlantedSecret answer)
      throws Exception {
    Path home = Files.createTempDirectory("skillopt-testkit");
    try {
      Reading reading =
          Reading.of(sourceWith(home, "Check this.\n" + prompt.text(), answer.text()));
      String seen =
          reading.sessions().stream()
              .map(session -> Reading.describe(session.redactedBy(redactor())))
              .collect(Collectors.joining("\n", "", reading.warnings().toString()));

      assertThat(seen).as("what was read").contains("Check this.");
      assertThat(List.of(prompt, answer))
          .as("planted, and found in: %s", seen)
          .noneMatch(planted -> planted.survivesIn(seen));
    } finally {
      try (Stream<Path> files = Files.walk(home)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }
}
