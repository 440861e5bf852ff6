package com.example.redaction;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.redact.Redactor;
import io.skillopt.testkit.PlantedSecret;
import io.skillopt.testkit.Secrets;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** The generators serve properties of your own too: here, of a log line that is cut to a width. */
class LogLineTest {
  @Provide
  Arbitrary<PlantedSecret> planted() {
    return Secrets.planted();
  }

  @Property(seed = "1")
  void aShortenedLineHoldsNoSecret(
      @ForAll("planted") PlantedSecret planted, @ForAll @IntRange(min = 20, max = 200) int width) {
    String line = Redactor.standard().redact(planted.text()).cut(width).text();

    assertThat(planted.survivesIn(line)).isFalse();
  }
}
