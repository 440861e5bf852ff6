package io.skillopt.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.redact.Redactor;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** The properties of redaction. Extend it in a test class to check rules of your own. */
public abstract class RedactionProperties {
  /** For subclasses. */
  protected RedactionProperties() {}

  /** Returns the redactor, with your rules. */
  protected abstract Redactor redactor();

  /** Returns secrets that it must find wherever they stand. */
  protected Arbitrary<String> secrets() {
    return Secrets.tokens();
  }

  /** Returns texts that it must leave alone, besides {@link Secrets#cleanTexts()}. */
  protected Arbitrary<String> lookAlikes() {
    return Secrets.cleanTexts();
  }

  @Property(seed = "1")
  void aPlantedSecretNeverSurvives(@ForAll("planted") PlantedSecret planted) {
    String redacted = redactor().redact(planted.text()).text();

    assertThat(planted.survivesIn(redacted)).as("the secret survives in: %s", redacted).isFalse();
  }

  @Property(seed = "2")
  void cleanTextIsUnchanged(@ForAll("clean") String text) {
    assertThat(redactor().redact(text).text()).isEqualTo(text);
  }

  @Property(seed = "3")
  void redactingAgainChangesNothing(@ForAll("anyText") String text) {
    String once = redactor().redact(text).text();

    assertThat(redactor().redact(once).text()).isEqualTo(once);
  }

  @Property(seed = "4")
  void redactingACutTextChangesNothing(
      @ForAll("anyText") String text, @ForAll @IntRange(max = 120) int max) {
    String cut = redactor().redact(text).cut(max).text();

    assertThat(redactor().redact(cut).text()).isEqualTo(cut).hasSizeLessThanOrEqualTo(max);
  }

  @Property(seed = "5")
  void redactingAPromptAroundItChangesNothing(@ForAll("planted") PlantedSecret planted) {
    String prompt = "## Task\n" + redactor().redact(planted.text()) + "\n\n## Answer\nBe brief.";

    assertThat(redactor().redact(prompt).text()).isEqualTo(prompt);
  }

  @Property(seed = "6")
  void theResultCanBeEncoded(@ForAll("anyText") String text) {
    assertThat(UTF_8.newEncoder().canEncode(redactor().redact(text).text())).isTrue();
  }

  @Provide
  Arbitrary<PlantedSecret> planted() {
    return Arbitraries.oneOf(Secrets.planted(), Secrets.planted(secrets()));
  }

  @Provide
  Arbitrary<String> clean() {
    return Arbitraries.oneOf(Secrets.cleanTexts(), lookAlikes());
  }

  @Provide
  Arbitrary<String> anyText() {
    return Arbitraries.oneOf(
        planted().map(PlantedSecret::text), clean(), Secrets.jumbles(secrets()));
  }
}
