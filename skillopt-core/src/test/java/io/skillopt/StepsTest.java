package io.skillopt;

import static io.skillopt.ScriptedModel.lesson;
import static io.skillopt.ScriptedModel.lessons;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.source.Step;
import io.skillopt.api.source.Turn;
import io.skillopt.support.AtomicFiles;
import io.skillopt.support.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a night makes of recorded steps: lessons from wrong calls, checks, and the audit. */
class StepsTest extends WithRecordedTurns {
  private int sessions;

  @BeforeEach
  void switchOn() {
    settings.put("read_steps", true);
  }

  /** Records a session. A step is a command or "edit PATH", and "=> text" is how it failed. */
  private void work(String prompt, String... steps) throws IOException {
    String session = "s" + sessions++;
    say(session, prompt);
    try (Skillopt skillopt = skillopt()) {
      for (String step : steps) {
        String[] parts = step.split(" => ", 2);
        Step.Kind kind =
            step.startsWith("edit ")
                ? Step.Kind.EDIT
                : step.startsWith("read ") ? Step.Kind.READ : Step.Kind.COMMAND;
        now = now.plusSeconds(1);
        Step call =
            Step.of(
                now, "tool", kind, kind == Step.Kind.COMMAND ? parts[0] : parts[0].substring(5));
        skillopt.record(
            session,
            parts.length == 1
                ? call
                : call.ended(
                    parts[1].equals("refused")
                        ? Step.Outcome.REFUSED
                        : parts[0].contains("|") ? Step.Outcome.OK : Step.Outcome.FAILED,
                    parts[1]));
      }
    }
  }

  private void thrice(String... steps) throws IOException {
    for (int i = 0; i < 3; i++) {
      work("Look at ticket " + sessions, steps);
    }
  }

  private Node audited(String words) throws Exception {
    return new Node(run("audit").data())
        .get("rules").items().stream()
            .filter(rule -> rule.get("rule").text().contains(words))
            .findFirst()
            .orElseThrow();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '~',
      value = {
        "python app.py => bash: python: command not found; python3 app.py; `python3` works",
        "ls --color x | head => ls: unrecognized option '--color'; ls -G x; `ls -G x` works",
        "cargo test --quick => error: unexpected argument '--quick' found; cargo test -- --quick; `cargo test -- --quick` works",
        "pnpm run typecheck => Missing script: typecheck; pnpm run type-check; `pnpm run type-check` works",
        "npm run tests => npm error Missing script: \"tests\"; npm run test; `npm run test` works",
        "curl -f http://h/v1/users/7 => curl: (22) The requested URL returned error: 404; curl -f http://h/v2/users/7; `http://h/v2/users/N` works"
      })
  void aWrongCallInThreeSessionsIsOfferedWithItsFixAndNeverTried(
      String wrong, String right, String words) throws Exception {
    work("One", wrong, right);
    work("Two", wrong, wrong, right);
    assertThat(night().undecidedRules()).isEmpty();
    work("Three", wrong);
    NightResult night = night();
    assertThat(night.undecidedRules().values()).singleElement().asString().contains(words);
    assertThat(night.toString())
        .contains("IT FAILED", "failed in 3 sessions")
        .doesNotContain("You said");
    assertThat(listed().get(0).get("basis").text()).isEqualTo("failure");
  }

  @Test
  void aSessionThatOnlyCarriesOutAPlanHasStepsToo() throws Exception {
    try (Skillopt skillopt = skillopt()) {
      for (String session : List.of("a", "b", "c")) {
        skillopt.record(session, Turn.builder(now).tool("Bash").answer("It is built.").build());
        skillopt.record(
            session,
            Step.of(now, "Bash", Step.Kind.COMMAND, "tox -q")
                .ended(Step.Outcome.FAILED, "sh: tox: command not found"));
      }
    }
    night();
    assertThat(pending()).containsExactly("`tox` is not installed here.");
  }

  @Test
  void redTestsOutagesAndQuotedErrorsAreNoLessons() throws Exception {
    thrice(
        "pytest => FAILED test_a.py::test_b",
        "git push => fatal: unable to access: Could not resolve host",
        "grep -r found log | head => log:3: x: command not found");
    assertThat(night().undecidedRules()).isEmpty();
  }

  @Test
  void aLessonGoesOnceThePathExistsOrTheMistakeHasStopped() throws Exception {
    thrice(
        "read docs/setup.md => File does not exist.",
        "just lint => error: Justfile does not contain recipe `lint`");
    assertThat(night().undecidedRules()).hasSize(2);
    AtomicFiles.write(project.resolve("docs/setup.md"), "");
    night();
    assertThat(pending()).containsExactly("There is no `just lint`.");
    for (int i = 0; i < 10; i++) {
      thrice("ls");
    }
    night();
    assertThat(pending()).isEmpty();
  }

  @Test
  void anInstructionThatNamesTheWrongThingIsPatchedAfterOneFailure() throws Exception {
    AtomicFiles.write(project.resolve("conf/app.yaml"), "");
    Path file =
        Files.writeString(
            project.resolve("AGENTS.md"),
            "- Settings for the whole service and all of its workers are in `conf/app.yml`.\n- Test with `make test`.\n");
    assertThat(run("audit").text()).contains("names conf/app.yml, which does not exist");
    work(
        "Go",
        "read conf/app.yml => File does not exist.",
        "make test => make: *** No rule to make target 'test'.  Stop.",
        "cargo test");
    night();
    run("adopt", "unproven", true);
    assertThat(file)
        .hasContent(
            "- Settings for the whole service and all of its workers are in `conf/app.yaml`.\n- Test with `cargo test`.");
    night();
    assertThat(pending()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      quoteCharacter = '%',
      value = {
        "npm run e2e~ npm run e2e => Missing script: e2e~ npm run; npm run test:e2e~ npm run test:e2e",
        "npm run serve~ npm run serve => Missing script: serve~ npm run; npm run lint~",
        "make test~ make test => No rule to make target test~ make -n test-all; make test-unit~ make test-unit",
        "make test~ make test => No rule to make target test~ make test-unit; make test-e2e~",
        "make test~ make test => No rule to make target test~ ls test; mkdir test; test -d a~",
        "make test~ cd web && make test => No rule to make target test~ make test-web~",
        "npm run lint~ npm run lint => Missing script: lint~ cd web && npm run eslint~",
        "cargo lint~ cd web && cargo lint => no such command: lint~ cargo lints~",
        "tool run --fix~ cd web && tool run --fix => unknown flag: --fix~ tool run --write~",
        "tool run --fix~ tool run --fix => unknown flag: --fix~ tool run --write~ tool run --write",
        "make test~ make test => No rule to make target test~ pytest tests/test_a.py~",
        "make test~ make test => No rule to make target test~ go test ./...~ go test ./...",
        "make test V=1~ make test V=1 => No rule to make target test~ make unittest V=1~ make unittest V=1",
        "make test V=1~ make test V=1 => No rule to make target test~ cargo test~",
        "python a.py~ python b.py => python: command not found~ which python3; python3 b.py~ python3 a.py",
        "pytest~ pytest => pytest: command not found~ uv add pytest~",
        "./bin/gen.sh --all~ ./bin/gen.sh --all => ./bin/gen.sh: No such file or directory~ ./bin/generate.sh --all~ ./bin/generate.sh --all",
        "bin/notes-2027.md~ read bin/notes-2027.md => File does not exist.~ read bin/notes-2026.md~"
      })
  void aLineIsPatchedOnlyToTheSameCallUnderItsRightName(
      String named, String wrong, String later, String right) throws Exception {
    AtomicFiles.write(project.resolve("bin/generate.sh"), "");
    AtomicFiles.write(project.resolve("bin/notes-2026.md"), "");
    Files.writeString(project.resolve("AGENTS.md"), "- Use `" + named + "` here.\n");
    work("Go", wrong, later);
    night();
    assertThat(pending())
        .isEqualTo(right == null ? List.of() : List.of("Use `" + right + "` here."));
  }

  @Test
  void whatIsMissingInAnotherFolderIsNoLesson() throws Exception {
    thrice("cd web", "cat a.js => cat: a.js: No such file or directory");
    assertThat(night().undecidedRules()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"web,false", ".,true"})
  void aLineIsPatchedOnlyForACallThatWasToldToRunAtTheRoot(String folder, boolean patched)
      throws Exception {
    Files.writeString(project.resolve("AGENTS.md"), "- Lint with `npm run lint`.\n");
    say("s", "Go");
    try (Skillopt skillopt = skillopt()) {
      skillopt.record(
          "s",
          Step.of(now, "sh", Step.Kind.COMMAND, "npm run lint")
              .in(folder)
              .ended(Step.Outcome.FAILED, "Missing script: lint"));
      skillopt.record("s", Step.of(now, "sh", Step.Kind.COMMAND, "npm run eslint").in(folder));
    }
    night();
    assertThat(pending()).isEqualTo(patched ? List.of("Lint with `npm run eslint`.") : List.of());
  }

  @Test
  void aMissingScriptIsListedWhateverItsArguments() throws Exception {
    Files.createDirectory(project.resolve("bin"));
    Files.writeString(
        project.resolve("AGENTS.md"),
        "- Use `./bin/a.sh --all`, `python bin/b.py` or `cc -o bin/out`.\n");
    assertThat(run("audit").text())
        .contains("names ./bin/a.sh,", "names bin/b.py,")
        .doesNotContain("names bin/out");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      quoteCharacter = '%',
      value = {
        "pytest tests => No module named 'shop.cart'~ pytest tests",
        "pytest tests => No module named 'shop.cart'~ edit shop/cart.py",
        "curl -f h/health => returned error: 404~ curl -fs h/health",
        "shop export --csv => unknown flag: --csv~ shop export --csv out.csv",
        "cat a.js => cat: a.js: No such file or directory~ cat a.js",
        "jq . a.json => jq: command not found~ cat b.json | jq .name",
        "ls nope.txt || echo gone => ls: nope.txt: No such file or directory~ ls",
        "ls nope.txt && echo yes || echo no => ls: nope.txt: No such file or directory~ ls"
      })
  void aCallThatLaterWorkedOrWasMeantToFailIsNoLesson(String failed, String later)
      throws Exception {
    thrice(failed, later);
    assertThat(night().undecidedRules()).isEmpty();
  }

  @Test
  void aWrongGuessOnTheWayToAFixIsNoLessonOfItsOwn() throws Exception {
    String guess = "pytest -q => ModuleNotFoundError: No module named 'orm'";
    thrice(
        "make test => make: *** No rule to make target 'test'.  Stop.", guess, "uv run pytest -q");
    assertThat(night().undecidedRules().values())
        .containsExactly("There is no `make test`; `uv run pytest -q` works.");

    thrice(guess, "uv run pytest -q");
    assertThat(night().undecidedRules().values()).anyMatch(rule -> rule.startsWith("`pytest -q`"));
  }

  @Test
  void nobodyIsAdvisedToEnforceALineThatNamesTheWrongCommand() throws Exception {
    Files.writeString(project.resolve("AGENTS.md"), "## Before every commit\n\n- `make test`\n");
    thrice("edit a.go", "make tests", "git commit -am a");
    assertThat(night().toString()).contains("skillopt enforce");

    work("More", "make test => make: *** No rule to make target 'test'.  Stop.", "make tests");
    NightResult night = night();
    assertThat(night.undecidedRules().values()).containsExactly("`make tests`");
    assertThat(night.toString()).doesNotContain("skillopt enforce");
  }

  @Test
  void aForgottenSessionLeavesTheCountsAndItsIdIsInNoFile() throws Exception {
    Files.writeString(project.resolve("AGENTS.md"), "## Before every commit\n\n- `make lint`\n");
    work("Kept", "edit a.go", "make lint", "git commit -am a");
    sessions = 4711;
    work("Broken", "edit b.go", "git commit -am b");
    night();
    try (Skillopt skillopt = skillopt()) {
      skillopt.forget("s4711");
    }

    assertThat(audited("make lint").fields())
        .containsEntry("chances", new Node(1))
        .containsEntry("violations", new Node(0));
    try (Stream<Path> files = Files.walk(home)) {
      assertThat(files.filter(Files::isRegularFile))
          .allSatisfy(file -> assertThat(file).content().doesNotContain("s4711"));
    }
  }

  @Test
  void aPlainChecklistIsAuditedOnParsedCommandsAndItsCountsOutliveTheSessions() throws Exception {
    Files.writeString(project.resolve("AGENTS.md"), "## Before every commit\n\n- `make lint`\n");
    work(
        "Kept",
        "edit a.go",
        "make lint && git -C . commit -m 'x'",
        "edit README.md",
        "git commit -am docs");
    work(
        "Broken",
        "make lint",
        "edit b.go",
        "echo 'git commit'",
        "git log commit",
        "cat <<EOF\nmake lint\nEOF",
        "git commit -m \"make lint\"");
    NightResult night = night();
    assertThat(audited("make lint").fields())
        .containsEntry("chances", new Node(2))
        .containsEntry("violations", new Node(1))
        .containsEntry("verdict", new Node("broken"));
    assertThat(night.reportFolder().orElseThrow().resolve("report.html"))
        .content()
        .contains("Are the rules kept?", "<rect", "broken on 1 of 2");
    settings.remove("read_steps");
    assertThat(audited("make lint").get("chances").integer()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({"--force,true", "--mirror,false"})
  void aModelsCheckIsKeptOnlyIfItFiresOnWhatWasRefused(String flag, boolean kept) throws Exception {
    work("no force push please", "git status", "git push origin main --force => refused");
    model.miner = request -> lessons(lesson(request, "Never force a push.", "no force push"));
    run("adopt", "rule", night().undecidedRules().keySet().iterator().next());
    List<String> shown = new ArrayList<>();
    Backend writer =
        request -> {
          shown.add(request.prompt());
          return Reply.of(
              "{\"checks\": {\"R1\": {\"when\": \"git push\", \"forbid\": [\"" + flag + "\"]}}}");
        };
    builder().backend(writer).build().run();
    assertThat(shown)
        .singleElement()
        .asString()
        .contains("refused: git push origin main --force")
        .doesNotContain("git status");
    assertThat(audited("force").get("check").isPresent()).isEqualTo(kept);

    work("Ship", "git push --force-with-lease");
    assertThat(audited("force").get("verdict").text()).isEqualTo(kept ? "kept" : "no chance yet");
  }

  @Test
  void thePersonCanEditOrDropACheck() throws Exception {
    Files.writeString(project.resolve("AGENTS.md"), "- Leave generated code alone.\n");
    work("Go", "edit gen/api/x.go", "edit src/y.go");
    String id = audited("generated").get("id").text();
    assertThatThrownBy(() -> run("check", "rule", id, "set", "{\"when\": [\"git\"]}"))
        .hasMessageContaining("forbid");
    assertThat(
            run(
                    "check",
                    "rule",
                    id,
                    "set",
                    "{\"when\": \"edit:gen/**\", \"forbid\": \"edit:gen/**\"}")
                .text())
        .contains("broken on 1 of 1", "gen/api/x.go");
    assertThat(run("check", "rule", id, "drop", true).text()).contains("no check");
  }

  @Test
  void aLineHasADateOnlyIfANightHasRunWithoutIt() throws Exception {
    Path file =
        Files.writeString(
            project.resolve("AGENTS.md"), "- Be brief.\n- Run `make lint` before every commit.\n");
    work("Go", "edit a.go", "git commit");
    run("check", "rule", audited("brief").get("id").text(), "drop", true);
    night();
    assertThat(audited("make lint").get("verdict").text()).isEqualTo("broken");

    Files.writeString(file, "- Run `make vet` before every commit.\n");
    night();
    assertThat(audited("make vet").get("verdict").text()).isEqualTo("no chance yet");
    sessions--;
    work("Go on", "edit a.go", "git commit", "edit a.go", "make vet && git commit");
    assertThat(audited("make vet").get("after").fields())
        .containsEntry("chances", new Node(2))
        .containsEntry("violations", new Node(1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "- Always run `make x` before committing.; true",
        "- Before you push, run `make x`.; true",
        "## Before\u00a0every commit|- Run\u00a0`make x`; true",
        "## Git|Run all of these before every commit:|- `make x`; true",
        "- Run `make x` before you push a release tag.; false",
        "- Run `make x` before every commit that touches web/.; false",
        "- Run `make x` before every commit. That is for schema changes.; false",
        "## Before you push to main|- `make x`; false",
        "## Before every commit|In the web folder:|- `make x`; false",
        "## Before every commit|- `make x` (migrations); false"
      })
  void onlyALineWithoutAConditionHasACheckByItself(String lines, boolean has) throws Exception {
    Files.writeString(project.resolve("AGENTS.md"), lines.replace("|", "\n\n"));
    assertThat(audited("make x").get("check").isPresent()).isEqualTo(has);
  }

  @Test
  void aLearnedRulesSharperWordingKeepsItsCheck() throws Exception {
    work("no force push please", "git push -f");
    model.miner = request -> lessons(lesson(request, "Never force a push.", "no force push"));
    run("adopt", "rule", night().undecidedRules().keySet().iterator().next());
    run(
        "check",
        "rule",
        audited("force").get("id").text(),
        "set",
        "{\"when\": \"git push\", \"forbid\": \"-f\"}");
    work("I said no force push, tags neither", "git push -f");
    model.miner =
        request ->
            lessons(
                lesson(
                    request,
                    "Never force a push, not even of a tag.",
                    "no force push",
                    "same_as",
                    ScriptedModel.idOf(request, "KNOWN", "force")));
    night();
    run("adopt", "unproven", true);

    assertThat(audited("of a tag").get("check").isPresent()).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "- Run `npm install`.; true",
        "- `npm install` is forbidden.; false",
        "- Use pnpm rather than `npm`.; false",
        "- Niemals `npm install` verwenden.; false",
        "- 禁止使用 `npm install`。; false",
        "## Never run|### Node|Commands:|- `npm install`; false",
        "## Never run|- `rm`|## Set-up (no Docker needed)|- `npm install` for non-Go code; true",
        "- 分别运行 `npm install`。; true"
      })
  void aLineThatWarnsAgainstTheWrongCallIsNotPatched(String text, boolean patched)
      throws Exception {
    Files.writeString(project.resolve("AGENTS.md"), text.replace('|', '\n') + "\n");
    work("Set up", "npm install => bash: npm: command not found", "pnpm install");
    assertThat(night().undecidedRules()).hasSize(patched ? 1 : 0);
  }

  @Test
  void withStepsOffNoneIsStored() throws Exception {
    settings.remove("read_steps");
    thrice("python app.py => bash: python: command not found");
    settings.put("read_steps", true);
    assertThat(night().undecidedRules()).isEmpty();
  }
}
