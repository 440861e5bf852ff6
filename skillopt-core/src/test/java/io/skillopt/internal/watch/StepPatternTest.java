package io.skillopt.internal.watch;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.support.text.Shell;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StepPatternTest {
  @ParameterizedTest
  @CsvSource({
    "-n, git commit -uno, false",
    "-n, git commit -m -n, false",
    "-n, git commit --message -n, false",
    "-n, git -C web commit -am -n, false",
    "-n, git commit -- -n, false",
    "-n, git commit -u -n, true",
    "-n, git commit -anm…, true",
    "-n, git commit -m … -n, true",
    "-uno, git commit -uno, true",
    "-f, git push -ofoo, false",
    "-f, git push -uf, true",
    "-rf, rm -f -r a, true",
    "-rf, rm -- -rf, false",
    "-c, go test -race, false",
    "-it, docker run -ti a, true",
    "--watch, npm test -- --watch, true"
  })
  void aFlagMatchesOnlyWhereItIsNoValue(String flag, String command, boolean matches) {
    assertThat(StepPattern.any(List.of(flag), Shell.commands(command).get(0))).isEqualTo(matches);
  }

  @ParameterizedTest
  @CsvSource({
    "pnpm setup, pnpm run setup, false",
    "npm install, npm i left-pad, true",
    "npm install, npm run install, false",
    "npm run *, npm test, false",
    "cargo publish, cargo +stable publish, true",
    "cargo test, cargo run test, false"
  })
  void aPackageManagersSpellingsOfOneCommandMatch(String pattern, String command, boolean matches) {
    assertThat(StepPattern.any(List.of(pattern), Shell.commands(command).get(0)))
        .isEqualTo(matches);
  }

  @ParameterizedTest
  @CsvSource({
    "pnpm lint, pnpm run lint, true",
    "pnpm run lint, pnpm lint, true",
    "pnpm lint, pnpm --filter web run lint, true",
    "npm run *, npm test, false",
    "cargo test, cargo run test, false"
  })
  void aRequiredScriptCountsWithOrWithoutRun(String pattern, String command, boolean counts) {
    assertThat(StepPattern.fulfils(List.of(pattern), Shell.commands(command).get(0)))
        .isEqualTo(counts);
  }
}
