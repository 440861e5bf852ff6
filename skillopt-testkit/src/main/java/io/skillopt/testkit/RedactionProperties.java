package io.skillopt.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.redact.Redactor;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;

/** The properties of redaction. Extend it in a test class to check rules of your own. */
public abstract class RedactionProperties {
  /** Fewer than the values that one leaked digit has. */
  private static final int MOST_LABELS = 8;

  /** For subclasses. */
  protected RedactionProperties() {}

  /** Returns the redactor, with your rules. */
  protected abstract Redactor redactor();

  /**
   * Returns secrets that it must find wherever they stand, each with the label that it is known by,
   * as in {@code support pin 482109}. Let the secret part vary: only text that is the same for
   * different secrets is taken for a label and may stay, and there may be eight such texts.
   */
  protected Arbitrary<String> secrets() {
    return Secrets.tokens();
  }

  /** Returns texts that it must leave alone, besides {@link Secrets#cleanTexts()}. */
  protected Arbitrary<String> lookAlikes() {
    return Secrets.cleanTexts();
  }

  @Property(seed = "1")
  void aPlantedSecretNeverSurvives(@ForAll("builtIn") PlantedSecret planted) {
    String redacted = redactor().redact(planted.text()).text();

    assertThat(planted.survivesIn(redacted)).as("the secret survives in: %s", redacted).isFalse();
  }

  @Property(seed = "7", tries = 1, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
  void onlyTheLabelOfASecretIsLeft(@ForAll("sample") List<PlantedSecret> sample) {
    Redactor redactor = redactor();
    Map<String, List<PlantedSecret>> byRemainder =
        sample.stream().collect(Collectors.groupingBy(planted -> planted.leftBy(redactor)));
    byRemainder.remove("");

    byRemainder.forEach(
        (left, cases) ->
            assertThat(cases.stream().map(PlantedSecret::secret).distinct().count())
                .withFailMessage(
                    "\"%s\" is left of one secret only, so it is no label: %s",
                    left, redactor.redact(cases.get(0).text()))
                .isGreaterThan(1));
    assertThat(byRemainder.keySet())
        .as("what is left of the secrets, which varies too much to be their labels")
        .hasSizeLessThanOrEqualTo(MOST_LABELS);
  }

  @Property(seed = "8")
  void aSecondSecretInATextGoesLikeTheFirst(@ForAll("planted") PlantedSecret planted) {
    String twice = redactor().redact(planted.text() + "\n\n" + planted.text()).text();

    assertThat(twice.contains(planted.secret())).as("the secret survives in: %s", twice).isFalse();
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
  Arbitrary<PlantedSecret> builtIn() {
    return Secrets.planted();
  }

  @Provide
  Arbitrary<List<PlantedSecret>> sample() {
    return Secrets.planted(secrets()).list().ofSize(1000);
  }

  @Provide
  Arbitrary<PlantedSecret> planted() {
    return Arbitraries.oneOf(builtIn(), Secrets.planted(secrets()));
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
