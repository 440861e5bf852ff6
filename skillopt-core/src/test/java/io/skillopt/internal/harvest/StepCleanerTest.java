package io.skillopt.internal.harvest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.skillopt.api.redact.Redactor;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Step;
import io.skillopt.api.source.Turn;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.support.AtomicFiles;
import io.skillopt.testkit.PlantedSecret;
import io.skillopt.testkit.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class StepCleanerTest {
  private static final String PROJECT = "/home/dev/shop";
  private static final Instant NOW = Instant.parse("2026-01-01T00:00:00Z");

  private final StepCleaner cleaner = cleanerFor(PROJECT);

  private static StepCleaner cleanerFor(String project) {
    return new StepCleaner(
        new Workspace(
            Path.of(project),
            Path.of("/home/dev"),
            Clock.fixed(NOW, ZoneOffset.UTC),
            Redactor.standard(),
            Runnable::run,
            warning -> {},
            progress -> {}));
  }

  private static Step command(String line) {
    return Step.of(NOW, "Bash", Step.Kind.COMMAND, line);
  }

  static Stream<Arguments> commands() {
    return Stream.of(
        arguments("git -C web commit -m private --no-verify", "git -C web commit -m … --no-verify"),
        arguments(
            "git commit -smprivate; git tag --message=private v1",
            "git commit -sm…; git tag --message=… v1"),
        arguments(
            "git commit -m \"$(cat <<'EOF'\nprivate\nEOF\n)\" && git push",
            "git commit -m … && git push"),
        arguments(
            "git commit -asvm private; git tag -m -Private1", "git commit -asvm …; git tag -m …"),
        arguments("find . -exec sed -i s/a/private/ {} +", "find . -exec sed -i … … …"),
        arguments("uv run gsed s/a/private/ b; xargs echo private", "uv run gsed … …; (echo …)"),
        arguments("git push origin mail --force", "git push origin mail --force"),
        arguments("PGPASSWORD=abcd1234;git push -f", "(git push -f)"),
        arguments("export TOKEN=abcd1234efgh5678&&git push -f", "(git push -f)"),
        arguments("run --token=abcd1234efgh5678; git push", "run --token=[REDACTED]; git push"),
        arguments(
            "git add " + "a".repeat(150) + " " + "b".repeat(150) + " c -f && git commit",
            "git add " + "a".repeat(150) + " … -f && git commit"),
        arguments("docker exec web git commit -am private", "docker exec web git commit -am …"),
        arguments(
            "gh pr create -t private --body private -f body=private",
            "gh pr create -t … --body … -f body=…"),
        arguments(
            "curl -d private -dprivate --data-raw=private host", "curl -d … -d… --data-raw=… host"),
        arguments(
            "git submodule foreach curl -d private -Fprivate host",
            "git submodule foreach curl -d … -F… host"),
        arguments("ssh git curl -d private host", "ssh git curl -d … host"),
        arguments("cat >notes.txt <<EOF\nprivate\nEOF\nls # private", "(cat); ls"),
        arguments(
            "echo -n private | tee a; sed -i s/a/private/ b", "echo -n … | tee a; sed -i … …"),
        arguments(
            "KEY=private python -m pytest -k 'private words' 私人的话", "(python -m pytest -k … …)"),
        arguments("node -e 'run(private)' {private}", "node -e … …"),
        arguments(
            "cd /home/dev/shop && ls /home/dev/shop/ /home/dev/shop/src --out=/home/dev/shop/a",
            "cd . && ls ./ src --out=a"),
        arguments(
            "ls /home/dev/shop2/a /home/developer /mnt/home/dev/shop/a",
            "ls ~/shop2/a /home/developer /mnt/home/dev/shop/a"));
  }

  @ParameterizedTest
  @MethodSource("commands")
  void aCommandKeepsWhatItDidAndNoText(String line, String kept) {
    assertThat(cleaner.clean(PROJECT, command(line)).subject()).isEqualTo(kept);
  }

  @ParameterizedTest
  @CsvSource({
    "/home/dev/shop, /home/dev/shop/src/a.js, src/a.js",
    "/home/dev/shop, ./src/a.js, src/a.js",
    "/home/dev/shop/web, a.js, web/a.js",
    "/home/dev/shop/web, ..//gen/./a.js, gen/a.js",
    "/home/dev/shop, ../blog/a.js, ~/blog/a.js",
    "/home/dev, /home/dev/shop/a.js, a.js",
    "/home/dev/shop-fix, /home/dev/shop-fix/a.js, a.js",
    "/home/dev/shop/.claude/worktrees/fix, /home/dev/shop/.claude/worktrees/fix/a.js, a.js",
    "/home/dev/shop, /home/dev/.zshrc, ~/.zshrc"
  })
  void aPathStartsAtTheProject(String folder, String path, String kept) {
    assertThat(cleaner.clean(folder, Step.of(NOW, "Edit", Step.Kind.EDIT, path)).subject())
        .isEqualTo(kept);
  }

  @ParameterizedTest
  @CsvSource({
    "/home/dev/shop, /home/dev/shop/, make",
    "/home/dev/shop, /home/dev/shop/web, (cd web && make)",
    "/home/dev/shop, web, (cd web && make)",
    "/home/dev/shop/web, '', (cd web && make)",
    "/home/dev/shop/web, .., make",
    "/home/dev/shop, ../blog, (cd ~/blog && make)",
    "/home/dev/shop-fix, /home/dev/shop-fix, make",
    "C:\\shop, C:\\shop, make",
    "'', '', make"
  })
  void aCommandAwayFromTheRootSaysWhereItRan(String folder, String told, String kept) {
    assertThat(cleaner.clean(folder, command("make").in(told)).subject()).isEqualTo(kept);
  }

  @ParameterizedTest
  @CsvSource({"fix", "shop/trees/fix"})
  void aWorktreeHasTheProjectsRootAndSubFolders(String name, @TempDir Path folder)
      throws IOException {
    Path shop = folder.toRealPath().resolve("shop");
    Path tree = folder.toRealPath().resolve(name);
    Path admin = shop.resolve(".git/worktrees/fix");
    AtomicFiles.write(tree.resolve(".git"), "gitdir: " + admin);
    AtomicFiles.write(admin.resolve("gitdir"), tree + "/.git");
    StepCleaner inShop = cleanerFor(shop.toString());

    assertThat(inShop.clean(tree.toString(), command("make")).subject()).isEqualTo("make");
    Files.createDirectory(tree.resolve("web"));
    assertThat(inShop.clean(tree + "/web", command("make")).subject())
        .isEqualTo("(cd web && make)");
  }

  @Test
  void aSpaceInTheProjectsPathIsNoText() {
    assertThat(cleanerFor("/my shop").clean("/my shop", command("ls '/my shop/src'")).subject())
        .isEqualTo("ls src");
  }

  static Stream<Arguments> endings() {
    Step edit = Step.of(NOW, "Edit", Step.Kind.EDIT, "a");
    Step.Outcome failed = Step.Outcome.FAILED;
    Step.Outcome ok = Step.Outcome.OK;
    return Stream.of(
        arguments(command("cat a").ended(ok, "private\nlog('command not found: cat')"), "OK "),
        arguments(command("cat a; false").ended(failed, "Error: private"), "FAILED "),
        arguments(command("cat a").ended(ok, "Error: private: No module named b"), "OK "),
        arguments(
            command("x a").ended(failed, "Error: private: No module named b"),
            "FAILED No module named b"),
        arguments(command("make").ended(failed, "private"), "FAILED "),
        arguments(command("cat a").ended(failed, "Error: private"), "FAILED "),
        arguments(
            command("cd a && git push").ended(failed, "fatal: no upstream\nprivate"),
            "FAILED fatal: no upstream"),
        arguments(
            command("ls a | head").ended(ok, "ls: a: No such file or directory"),
            "FAILED ls: a: No such file or directory"),
        arguments(
            command("x")
                .ended(
                    failed, "line\n".repeat(10) + "y".repeat(300) + "\nzsh: command not found: x"),
            "FAILED command not found: x"),
        arguments(
            command("ls 'private words'").ended(failed, "sh: private words: bad substitution"),
            "FAILED sh: bad substitution"),
        arguments(command("zcat a.gz b.gz").ended(failed, "ERROR private"), "FAILED "),
        arguments(command("git show HEAD:a HEAD:b").ended(failed, "Error: private"), "FAILED "),
        arguments(command("nl a b").ended(failed, "fatal: private"), "FAILED "),
        arguments(
            command("./deploy a").ended(failed, "deploy: a is locked"),
            "FAILED deploy: a is locked"),
        arguments(
            command("jq .a b").ended(failed, "jq: cannot index \"private\""),
            "FAILED jq: cannot index"),
        arguments(command("A=private ./deploy").ended(failed, "deploy: private is bad"), "FAILED "),
        arguments(command("deploy $A").ended(failed, "deploy: private is bad"), "FAILED "),
        arguments(command("deploy <<<private").ended(failed, "deploy: private is bad"), "FAILED "),
        arguments(
            command("deploy --password=private1").ended(failed, "deploy: private1 is bad"),
            "FAILED "),
        arguments(command("git tag -m private").ended(failed, "fatal: private is bad"), "FAILED "),
        arguments(
            command("export 1A=private").ended(failed, "sh: 1A=private: bad name"), "FAILED "),
        arguments(
            command("A=private; ls ${A!}").ended(failed, "sh: private: bad substitution"),
            "FAILED sh: bad substitution"),
        arguments(
            command("A=private python -m $A").ended(failed, "No module named private"), "FAILED "),
        arguments(
            command("A=1 python b.py").ended(failed, "No module named yaml"),
            "FAILED No module named yaml"),
        arguments(
            command("git tag -mprivate").ended(failed, "unknown option -mprivate"), "FAILED "),
        arguments(
            command("sed -i a private | head").ended(ok, "sed: private: No such file or directory"),
            "FAILED "),
        arguments(
            command("rm a").ended(Step.Outcome.REFUSED, "the user said: private"), "REFUSED "),
        arguments(
            edit.ended(failed, "Not in the file.\nString: log('private: command not found')"),
            "FAILED Not in the file."),
        arguments(
            edit.ended(failed, "Error: old_str `private` did not appear"), "FAILED Error: old_str"),
        arguments(
            edit.ended(failed, "File does not exist. You are in /home/dev/shop/web."),
            "FAILED File does not exist. You are in web."));
  }

  @ParameterizedTest
  @MethodSource("endings")
  void ofAnOutputOneLineOfAnErrorIsKeptAtMost(Step step, String kept) {
    Step clean = cleaner.clean(PROJECT, step);

    assertThat(clean.outcome() + " " + clean.output()).isEqualTo(kept);
  }

  @Provide
  Arbitrary<PlantedSecret> secrets() {
    return Secrets.planted();
  }

  @Provide
  Arbitrary<String> tokens() {
    return Secrets.tokens();
  }

  @Property(seed = "1")
  void aSecretInACommandOrItsErrorIsGone(@ForAll("secrets") PlantedSecret secret) {
    for (String line : List.of(secret.text(), "run " + secret.text())) {
      Step clean =
          cleaner.clean(
              PROJECT,
              command(line).ended(Step.Outcome.FAILED, "sh: " + secret.text() + ": parse error"));

      assertThat(secret.survivesIn(clean.subject() + "\n" + clean.output()))
          .as("%s: %s", clean.subject(), clean.output())
          .isFalse();
    }
  }

  @Property(seed = "2", tries = 200)
  void soIsOneThatAnOutputsEndHasCut(
      @ForAll("tokens") String token, @ForAll @IntRange(min = 8, max = 16) int left) {
    String start = "No module named " + token.substring(0, left);
    for (String output :
        List.of(
            start + "…",
            "x".repeat(Step.OUTPUT_START - start.length() - 1) + "\nNo module named " + token)) {
      assertThat(
              cleaner.clean(PROJECT, command("make").ended(Step.Outcome.FAILED, output)).output())
          .isEmpty();
    }
  }

  @Test
  void whatIsKeptIsBoundedAndASmallShareOfWhatWasWritten() {
    String source = "const total = items.map(item => item.price);\n".repeat(100);
    Step huge =
        command("ls a b; ".repeat(5000))
            .ended(Step.Outcome.FAILED, "error: " + "word ".repeat(100));
    Step usual =
        command(
                "cat >"
                    + PROJECT
                    + "/a.js <<EOF\n"
                    + source
                    + "EOF\nnpm test -- "
                    + PROJECT
                    + "/a.js")
            .ended(Step.Outcome.FAILED, source);

    assertThat(cleaner.clean(PROJECT, huge).subject()).hasSizeLessThan(1000);
    assertThat(cleaner.clean(PROJECT, huge).output()).hasSizeLessThanOrEqualTo(160);
    Step clean = cleaner.clean(PROJECT, usual);
    assertThat(clean.subject() + clean.output())
        .isEqualTo("(cat); npm test -- a.js")
        .hasSizeLessThan(source.length() / 100);
  }

  @Test
  void aForkHasOnlyItsOwnStepsAndALongSessionItsLatest() {
    SessionDigest session =
        SessionDigest.builder("s", PROJECT).turn(Turn.builder(NOW).prompt("Go").build()).build();
    Step inherited = Step.of(NOW.minusSeconds(1), "Bash", Step.Kind.COMMAND, "old");

    assertThat(cleaner.clean(session, List.of(inherited, command("new"))))
        .extracting(Step::subject)
        .containsExactly("new");
    assertThat(
            cleaner.clean(
                session, IntStream.range(0, 2001).mapToObj(i -> command("run " + i)).toList()))
        .hasSize(2000)
        .first()
        .extracting(Step::subject)
        .isEqualTo("run 1");
  }
}
