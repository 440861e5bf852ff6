package io.skillopt.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.internal.app.Guard;
import io.skillopt.support.Json;
import io.skillopt.support.Node;
import io.skillopt.support.text.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The hook is run as Claude Code runs it. Its launcher notes each start of a JVM. */
@DisabledOnOs(OS.WINDOWS)
class EnforceTest {
  private static final String NO_FORCE = "Never force a push.";
  private static final String FORCE_CHECK =
      "{\"when\": [\"git push\"], \"forbid\": [\"--force\", \"-f\"]}";
  private static final String LINT = "Run `make lint` before every commit.";
  private static final String SETTINGS = "{\"model\": \"mine\"}\n";
  private static final String FORCE = "git push --force";

  private Sandbox box;
  private Path settings;
  private Path launcher;
  private final List<String> transcript = new ArrayList<>();

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    box = new Sandbox(folder.resolve("it's $(exit 1) %s"));
    settings = Sandbox.write(box.project.resolve(".claude/settings.local.json"), SETTINGS);
    Sandbox.write(box.project.resolve("CLAUDE.md"), "- " + NO_FORCE + "\n- " + LINT + "\n");
    launcher = box.home.resolve("skillopt");
    launch(
        "exec %s -XX:TieredStopAtLevel=1 -cp %s %s \"$@\""
            .formatted(
                Shell.quote(System.getProperty("java.home") + "/bin/java"),
                Shell.quote(System.getProperty("java.class.path")),
                Main.class.getName()));
    box.environment.put("SKILLOPT_LAUNCHER", launcher.toString());
    record("user", "Always sign the tags");
    record("assistant", List.of(Map.of("type", "text", "text", "Done.")));
  }

  private void launch(String code) throws IOException {
    Files.writeString(launcher, "#!/bin/sh\necho >>\"$HOME/starts\"\n" + code + "\n");
    assertThat(launcher.toFile().setExecutable(true)).isTrue();
  }

  private void record(String role, Object content) throws IOException {
    transcript.add(
        Json.compact(
            Json.object(
                "type",
                role,
                "uuid",
                "u" + transcript.size(),
                "cwd",
                box.project,
                "timestamp",
                Instant.now().minusSeconds(3600 - transcript.size()),
                "message",
                Map.of("content", content))));
    Sandbox.write(
        box.home.resolve(".claude/projects/shop/s.jsonl"), String.join("\n", transcript) + "\n");
  }

  private void begin(String tool, Map<String, ?> input) throws IOException {
    record(
        "assistant",
        List.of(
            Map.of(
                "type", "tool_use", "id", "t" + transcript.size(), "name", tool, "input", input)));
  }

  private void end(String error) throws IOException {
    record(
        "user",
        List.of(
            Map.of(
                "type",
                "tool_result",
                "tool_use_id",
                "t" + (transcript.size() - 1),
                "content",
                error,
                "is_error",
                !error.isEmpty())));
  }

  private Map<String, Object> call(String tool, Map<String, ?> input) {
    Map<String, Object> call =
        new LinkedHashMap<>(Map.of("session_id", "s", "cwd", box.project, "tool_name", tool));
    call.put("tool_input", input);
    return call;
  }

  private Map<String, Object> shell(String command) {
    return call("Bash", Map.of("command", command));
  }

  /** Asks the command that the hook would start, in this JVM. */
  private boolean refuses(Map<String, Object> call) {
    Sandbox.Outcome outcome = box.pipe(Json.compact(call), "guard", "--source", "claude");
    assertThat(outcome.exit()).as(outcome.err()).isIn(0, Guard.REFUSED);
    return outcome.exit() != 0;
  }

  /** Makes a call as Claude Code does, which writes it down first. Returns whether it ran. */
  private boolean runs(String tool, Map<String, ?> input) throws IOException {
    begin(tool, input);
    boolean refused = refuses(call(tool, input));
    end(refused ? "PreToolUse:Bash hook error: refused" : "");
    return !refused;
  }

  private boolean runs(String command) throws IOException {
    return runs("Bash", Map.of("command", command));
  }

  private Sandbox.Outcome hook(String command) throws Exception {
    String line =
        Json.parse(Files.readString(settings))
            .get("hooks")
            .get("PreToolUse")
            .items()
            .get(0)
            .get("hooks")
            .items()
            .get(0)
            .get("command")
            .text();
    ProcessBuilder builder =
        new ProcessBuilder("sh", "-c", line)
            .redirectInput(
                Files.writeString(box.home.resolve("call"), Json.compact(shell(command))).toFile());
    builder.environment().clear();
    builder.environment().putAll(Map.of("HOME", box.home.toString(), "PATH", "/usr/bin:/bin"));
    Process process = builder.start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Sandbox.Outcome(process.waitFor(), out, err);
  }

  private String idOf(String text) throws IOException {
    return box.run("audit", "--json").json().get("rules").items().stream()
        .filter(rule -> rule.get("rule").text().contains(text))
        .findFirst()
        .orElseThrow()
        .get("id")
        .text();
  }

  private String checked(String text, String check) throws IOException {
    assertThat(box.run("check", idOf(text), "--set", check).exit()).isZero();
    return idOf(text);
  }

  private String enforce(String id) {
    Sandbox.Outcome outcome = box.run("enforce", id, "--read-steps");
    assertThat(outcome.out()).as(outcome.err()).contains("enforced in claude.");
    return id;
  }

  private void assertNothingIsEnforced() throws IOException {
    assertThat(Files.readString(settings)).isEqualTo(SETTINGS);
    assertThat(box.run("audit", "--json").json().get("rules").items())
        .noneMatch(rule -> rule.get("enforced").flag());
    try (Stream<Path> files = Files.walk(box.home)) {
      assertThat(files).noneMatch(file -> file.getParent().toString().endsWith("guards"));
    }
  }

  @Test
  void theHookRefusesWithTheRuleAndStartsAJvmOnlyForACallThatACheckNames() throws Exception {
    enforce(checked(NO_FORCE, FORCE_CHECK));

    assertThat(hook("git status --force")).isEqualTo(new Sandbox.Outcome(0, "", ""));
    assertThat(box.home.resolve("starts")).doesNotExist();
    assertThat(hook("git push")).isEqualTo(new Sandbox.Outcome(0, "", ""));
    assertThat(hook(FORCE))
        .isEqualTo(
            new Sandbox.Outcome(
                2, "", "skillopt refused this call, by the user's rule:\n" + NO_FORCE + "\n"));
    assertThat(Files.readAllLines(box.home.resolve("starts"))).hasSize(2);
  }

  @Test
  void aBrokenHookLetsTheCallThrough() throws Exception {
    enforce(checked(NO_FORCE, FORCE_CHECK));

    Sandbox.write(box.home.resolve(".skillopt-sleep/config.json"), "{");
    assertThat(hook(FORCE).exit()).isZero();
    launch("echo no; exit 2");
    assertThat(hook(FORCE)).isEqualTo(new Sandbox.Outcome(0, "", ""));
    Files.delete(launcher);
    assertThat(hook(FORCE).exit()).isZero();
  }

  @Test
  void aCommandIsSeenThroughWhateverRunsIt() throws IOException {
    enforce(checked(NO_FORCE, FORCE_CHECK));

    assertThat(
            List.of(
                "find . -name .git -execdir git push -f \\;",
                "find . -exec ls {} + -exec git -C {} push -f \\;",
                "find . -type d -exec sh -c 'cd \"$1\" && git push -f' _ {} \\;",
                "uv run --with ruff git push -f",
                "docker exec -it -u app web git push -f",
                "docker compose -f dev.yml run --rm web sudo bash -lc 'git fetch && git push -f'",
                "kubectl -n shop exec web -c app -- poetry run git push -f",
                "ssh -p 22 box 'cd shop; git push -f'",
                "git submodule foreach 'git push -f'"))
        .allMatch(command -> refuses(shell(command)));
    assertThat(
            List.of(
                "docker compose -f dev.yml exec web git push",
                "find . -exec git push \\; -exec rm -f {} +",
                "docker exec web echo git push -f",
                "docker exec web git push -f --dry-run",
                "uv add git push -f"))
        .noneMatch(command -> refuses(shell(command)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"forbid\": \"pytest\"", "\"require\": \"uv run\""})
  void theRunnerThatARuleAsksForIsNotRefused(String demand) throws IOException {
    String rule = "Use `uv run pytest`, never `pytest`.";
    Sandbox.write(box.project.resolve("CLAUDE.md"), "- " + rule + "\n");
    enforce(checked(rule, "{\"when\": \"pytest\", " + demand + "}"));

    assertThat(refuses(shell("uv run pytest -q"))).isFalse();
    assertThat(refuses(shell("pytest -q"))).isTrue();
    assertThat(refuses(shell("python3 -m pytest -q"))).isTrue();
  }

  @Test
  void commandsAreParsedWhateverTheirLength() throws IOException {
    enforce(checked(NO_FORCE, FORCE_CHECK));

    assertThat(
            List.of(
                "cd web && git -C .. push -uf",
                "bash -e -c 'git push -f'",
                "PGPASSWORD=abcd1234;git push -f",
                "export TOKEN=abcd1234efgh5678|git push -f",
                "x=$((1<<3))\ngit push -f",
                "timeout -s KILL 5 xargs git push -f",
                "bash <<EOF\ngit push -f\nEOF",
                "git add " + "src/file.js ".repeat(90) + "; " + FORCE,
                "ls; ".repeat(200) + FORCE,
                "git push " + "branch ".repeat(30) + "-f"))
        .allMatch(command -> refuses(shell(command)));
    assertThat(
            List.of(
                "git push",
                "git commit -m 'git push -f'",
                "cat <<EOF\ngit push -f\nEOF",
                "git --no-pager stash push -f x",
                "git -C push status -f",
                "git push -f --dry-run",
                "rm -f a && git push"))
        .noneMatch(command -> refuses(shell(command)));
  }

  @Test
  void anEditCanBeForbidden() throws IOException {
    enforce(
        checked(NO_FORCE, "{\"when\": [\"edit:vendor/**\"], \"forbid\": [\"edit:vendor/**\"]}"));

    assertThat(runs("Edit", Map.of("file_path", box.project.resolve("vendor/a.js")))).isFalse();
    assertThat(runs("Edit", Map.of("file_path", box.project.resolve("src/a.js")))).isTrue();
    assertThat(runs("Edit", Map.of("file_path", box.project.resolve("src/../vendor/a.js"))))
        .isFalse();
    for (Path cwd : List.of(box.project.getParent(), box.project.resolveSibling("other"))) {
      for (Path folder : List.of(box.project, cwd)) {
        Map<String, Object> call = call("Edit", Map.of("file_path", folder.resolve("vendor/a.js")));
        call.put("cwd", cwd);
        assertThat(refuses(call)).isEqualTo(folder.equals(box.project));
      }
    }
  }

  @Test
  void shortFlagsMatchInAnyOrder() throws IOException {
    enforce(checked(NO_FORCE, "{\"when\": [\"rm\"], \"forbid\": [\"-rf\"]}"));

    assertThat(List.of("rm -fr a", "rm -rfv a", "rm -r a -f"))
        .allMatch(line -> refuses(shell(line)));
    assertThat(List.of("rm -r a", "rm -f a; rm -r b")).noneMatch(line -> refuses(shell(line)));
  }

  @Test
  void anAgentThatKeptTheRuleIsNotRefused() throws IOException {
    enforce(idOf(LINT));
    Map<String, Path> code = Map.of("file_path", box.project.resolve("a.js"));

    for (String lint :
        List.of("fmt -w " + "src/some/file.js ".repeat(60) + "&& make lint", "make fmt lint")) {
      runs("Edit", code);
      assertThat(
              List.of(
                  "git commit --help", "git -C /tmp/other commit", "cd /tmp/other && git commit"))
          .noneMatch(line -> refuses(shell(line)));
      assertThat(runs("make -n lint; git commit")).isFalse();
      runs(lint);
      runs("Write", Map.of("file_path", "/tmp/message"));
      assertThat(runs("git commit")).isTrue();
    }
  }

  @Test
  void aCommitWaitsForTheLintAfterEachEdit() throws IOException {
    enforce(idOf(LINT));
    Map<String, Path> code = Map.of("file_path", box.project.resolve("a.js"));

    assertThat(
            List.of(
                runs("git commit"),
                runs("Edit", code),
                runs("git commit"),
                runs("git commit"),
                runs("make lint"),
                runs("git commit")))
        .containsExactly(true, true, false, false, true, true);
    assertThat(
            List.of(
                runs("Edit", code),
                runs("git commit; make lint"),
                runs("git commit"),
                runs("make lint && git commit")))
        .containsExactly(true, false, false, true);
  }

  @Test
  void aCallWhoseEarlierStepsCannotBeSeenIsHeldOnlyToTheOtherChecks() throws IOException {
    enforce(checked(LINT, "{\"before\": [\"git commit\"], \"require\": [\"make lint\"]}"));
    enforce(checked(NO_FORCE, FORCE_CHECK));
    assertThat(refuses(shell("git commit"))).isTrue();

    for (String key : List.of("session_id", "agent_id")) {
      for (String command : List.of("git commit", FORCE)) {
        Map<String, Object> call = shell(command);
        call.put(key, "other");
        assertThat(refuses(call)).isEqualTo(command.equals(FORCE));
      }
    }
  }

  @Test
  void aDryRunCountsPastCallsAndInstallsNothing() throws IOException {
    runs(FORCE);
    runs("git push");
    String id = checked(NO_FORCE, FORCE_CHECK);

    assertThat(box.run("enforce", id, "--read-steps", "--dry-run").out())
        .contains("stopped 1 of 2 past calls");
    assertThat(box.run("enforce", id).err()).contains("read_steps");
    assertThat(box.pipe("{}", "call", "skillopt_enforce").exit()).isEqualTo(2);
    assertNothingIsEnforced();
  }

  @Test
  void theHookComesOffWithTheLastRule() throws IOException {
    String force = enforce(checked(NO_FORCE, FORCE_CHECK));
    String lint = enforce(idOf(LINT));

    assertThat(box.run("enforce", force, "--off").exit()).isZero();
    assertThat(runs(FORCE)).isTrue();
    assertThat(settings).content().contains("PreToolUse");
    box.run("check", lint, "--drop");
    assertNothingIsEnforced();
    assertThat(box.run("enforce", lint, "--off").exit()).isZero();
    assertThat(box.run("enforce", "r0000000", "--off").exit()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"reject", "rollback"})
  void itComesOffWithALearnedRule(String undo) throws IOException {
    box.run("run", "--backend", "handoff");
    for (Node prompt :
        Json.parse(Files.readAllBytes(box.project.resolve(".skillopt-sleep-handoff/pending.json")))
            .get("pending")
            .items()) {
      Files.writeString(
          Path.of(prompt.get("answer_file").text()),
          "[{\"rule\": \"Sign tags.\", \"quote\": \"sign the tags\"}]");
    }
    box.run("run", "--backend", "handoff");
    String id = box.run("status", "--json").json().get("pending").items().get(0).get("id").text();
    assertThat(box.run("adopt", "--rule", id).exit()).isZero();
    enforce(checked("Sign tags.", "{\"when\": [\"git tag\"], \"require\": [\"-s\"]}"));
    assertThat(runs("git tag v1")).isFalse();

    assertThat((undo.equals("reject") ? box.run(undo, id) : box.run(undo)).exit()).isZero();

    assertThat(runs("git tag v1")).isTrue();
    assertNothingIsEnforced();
  }

  /** Adopts what a model makes of a message about the first line of the instructions. */
  private void adoptInPlace(String rule, String relation) throws IOException {
    record("user", "From now on, " + rule);
    record("assistant", List.of(Map.of("type", "text", "text", "Noted.")));
    box.run("run", "--backend", "handoff");
    for (Node prompt :
        Json.parse(Files.readAllBytes(box.project.resolve(".skillopt-sleep-handoff/pending.json")))
            .get("pending")
            .items()) {
      Matcher item = Pattern.compile("(\\w+)\\W+" + NO_FORCE).matcher(prompt.get("prompt").text());
      assertThat(item.find()).isTrue();
      Files.writeString(
          Path.of(prompt.get("answer_file").text()),
          Json.compact(List.of(Json.object("rule", rule, "quote", rule, relation, item.group(1)))));
    }
    box.run("run", "--backend", "handoff");
    assertThat(box.run("adopt", "--unproven").exit()).isZero();
    assertThat(box.project.resolve("CLAUDE.md")).content().contains(rule).doesNotContain(NO_FORCE);
  }

  @ParameterizedTest
  @ValueSource(strings = {"reject", "rollback"})
  void aSharperWordingKeepsTheCheckAndSoDoesTheOldOneOnItsReturn(String undo) throws IOException {
    enforce(checked(NO_FORCE, FORCE_CHECK));

    adoptInPlace("Never force a push, not even of a tag.", "written");
    assertThat(hookSays(FORCE)).contains("not even of a tag");
    assertThat((undo.equals("reject") ? box.run(undo, idOf("not even")) : box.run(undo)).exit())
        .isZero();

    assertThat(hookSays(FORCE)).contains(NO_FORCE);
    box.run("enforce", idOf(NO_FORCE), "--off");
    assertNothingIsEnforced();
  }

  private String hookSays(String command) throws IOException {
    assertThat(settings).content().contains("PreToolUse");
    return box.pipe(Json.compact(shell(command)), "guard", "--source", "claude").out();
  }

  @Test
  void aRuleThatSaysTheOppositeDoesNotInheritTheCheck() throws IOException {
    enforce(checked(NO_FORCE, FORCE_CHECK));

    adoptInPlace("Always force a push after a rebase.", "contradicts");

    assertThat(box.run("check", idOf("rebase")).out()).contains("no check");
    assertNothingIsEnforced();
  }

  @Test
  void aHookThatThePersonTookOutEnforcesNothingUntilItIsPutBack() throws IOException {
    String id = enforce(checked(NO_FORCE, FORCE_CHECK));
    Files.writeString(settings, SETTINGS);

    assertThat(box.run("check", id, "--json").json().get("enforced").flag()).isFalse();
    enforce(id);
    assertThat(box.run("check", id, "--json").json().get("enforced").flag()).isTrue();
  }

  @Test
  void anInstallThatFailsLeavesNothingHalfDone() throws IOException {
    String[] both = {
      "enforce",
      checked(NO_FORCE, FORCE_CHECK),
      "--read-steps",
      "--source",
      "claude",
      "--source",
      "dsh"
    };
    Path inTheWay = Sandbox.write(box.home.resolve(".dsh/skillopt-guards"), "");
    assertThat(box.run(both).err()).contains("skillopt-guards");
    assertNothingIsEnforced();

    Files.delete(inTheWay);
    Files.writeString(settings, "{");
    assertThat(box.run(both).err()).contains("settings.local.json");
    Files.writeString(settings, SETTINGS);
    assertNothingIsEnforced();

    box.environment.remove("SKILLOPT_LAUNCHER");
    assertThat(box.run(both).err()).contains("SKILLOPT_LAUNCHER");
    assertNothingIsEnforced();
  }

  @Test
  void aRuleIsOffAtOnceEvenIfItsHookCannotBeTakenOutYet() throws IOException {
    String id = enforce(checked(NO_FORCE, FORCE_CHECK));
    Files.writeString(settings, "{");

    assertThat(box.run("enforce", id, "--off").err()).contains("settings.local.json");
    assertThat(runs(FORCE)).isTrue();
    Files.writeString(settings, SETTINGS);
    assertThat(box.run("enforce", id, "--off").exit()).isZero();
    assertNothingIsEnforced();
  }

  @Test
  void onlyAnAgentThatLoadsTheRuleIsHeldToIt() throws IOException {
    Sandbox.write(box.home.resolve(".claude/CLAUDE.md"), "- Keep it short.\n");
    String id = checked("Keep it short.", FORCE_CHECK);

    assertThat(
            box.run("enforce", id, "--read-steps", "--source", "claude", "--source", "dsh").out())
        .contains("enforced in claude.");
  }

  @Test
  void dshIsToldOfTheScriptByAFileInItsHome() throws IOException {
    String id = checked(NO_FORCE, FORCE_CHECK);
    box.run("enforce", id, "--read-steps", "--source", "dsh");

    try (Stream<Path> files = Files.list(box.home.resolve(".dsh/skillopt-guards"))) {
      Node told = Json.parse(Files.readString(files.findFirst().orElseThrow()));
      assertThat(Path.of(told.get("project").text())).isEqualTo(box.project.toRealPath());
      assertThat(Path.of(told.get("script").text())).isExecutable();
    }
    assertThat(
            box.pipe(
                    Json.compact(call("bash", Map.of("command", FORCE))),
                    "guard",
                    "--source",
                    "dsh")
                .exit())
        .isEqualTo(Guard.REFUSED);
    box.run("enforce", id, "--off");
    assertNothingIsEnforced();
  }

  @Test
  void itFollowsAProjectThatMoves() throws IOException {
    box.run(
        "run",
        "--tasks-file",
        Sandbox.write(
                box.home.resolve("t.json"),
                "[{\"id\": \"a\", \"intent\": \"Tag it\", \"reference\": \"signed\", \"reference_kind\": \"exact\"}]")
            .toString());
    enforce(checked(NO_FORCE, FORCE_CHECK));
    Path moved = Files.move(box.project, box.project.resolveSibling("moved"));

    assertThat(box.run("status", "--project", moved.toString()).err()).contains("has moved");
    assertThat(moved.resolve(".claude/settings.local.json"))
        .content()
        .containsOnlyOnce("guards/claude")
        .contains("projects/moved-");
    assertThat(box.pipe(Json.compact(shell(FORCE)), "guard", "--project", moved.toString()).exit())
        .isEqualTo(Guard.REFUSED);
  }
}
