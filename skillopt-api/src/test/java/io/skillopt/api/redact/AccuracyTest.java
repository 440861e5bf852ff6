package io.skillopt.api.redact;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class AccuracyTest {
  private static final int DRAWS = 20;

  @Test
  void catchesEveryKindOfSecret() throws IOException {
    List<Case> cases = Case.load("secrets.txt", DRAWS);
    Map<String, Long> misses =
        cases.stream()
            .filter(Case::isMishandled)
            .collect(Collectors.groupingBy(Case::template, Collectors.counting()));

    // Now and then a short drawn value reads like a word.
    assertThat(misses)
        .allSatisfy((template, count) -> assertThat(count).as(template).isLessThan(3));
    assertThat(report("secrets.txt", cases, true)).isLessThan(0.005);
  }

  @Test
  void takesALabelledValueWholeAndNothingAroundIt() throws IOException {
    for (Case one : Case.load("whole-values.txt", DRAWS)) {
      assertThat(Redactor.standard().redact(one.text()).text()).isEqualTo(one.expected());
    }
  }

  @Test
  void leavesLookAlikesAlone() throws IOException {
    assertThat(Case.load("look-alikes.txt", DRAWS)).noneMatch(Case::isMishandled);
  }

  @Test
  void holdsUpOnCasesWrittenAfterTheRules() throws IOException {
    List<Case> cases = Case.load("held-out.txt", DRAWS);

    assertThat(report("held-out.txt", cases, true)).isLessThan(0.10);
    assertThat(report("held-out.txt", cases, false)).isLessThan(0.05);
  }

  private static double report(String file, List<Case> cases, boolean secrets) {
    List<Case> some = cases.stream().filter(one -> (one.secret() != null) == secrets).toList();
    long wrong = some.stream().filter(Case::isMishandled).count();
    System.out.printf(
        "%s: %d of %d %s%n",
        file, wrong, some.size(), secrets ? "secrets missed" : "look-alikes changed");
    return (double) wrong / some.size();
  }
}
