package io.skillopt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.NightResult;
import io.skillopt.Skillopt;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.backend.Request;
import io.skillopt.support.Json;
import io.skillopt.testkit.PlantedSecret;
import io.skillopt.testkit.Secrets;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;

/**
 * Whole nights, through the real sources, on logs that are full of secrets, with steps off and on.
 */
class NothingLeaksTest {
  private static final String RULE = "Use pnpm.";

  private final List<String> sent = new CopyOnWriteArrayList<>();
  private final List<String> shown = new CopyOnWriteArrayList<>();
  private Path folder;

  @BeforeTry
  void createFolder() throws IOException {
    folder = Files.createTempDirectory("nothing-leaks").toRealPath();
    sent.clear();
    shown.clear();
  }

  @AfterTry
  void deleteFolder() throws IOException {
    for (Path path : paths().stream().sorted(Comparator.reverseOrder()).toList()) {
      Files.delete(path);
    }
  }

  @Provide
  Arbitrary<List<PlantedSecret>> texts() {
    return Secrets.planted().list().ofSize(11);
  }

  @Provide
  Arbitrary<String> token() {
    return Secrets.tokens();
  }

  @Property(seed = "1", tries = 2, shrinking = ShrinkingMode.OFF)
  void aSecretInADshLogGoesNowhere(
      @ForAll("texts") List<PlantedSecret> texts,
      @ForAll("token") String token,
      @ForAll @IntRange(max = 4000) int padding)
      throws Exception {
    check("dsh", texts, token, padding);
  }

  @Property(seed = "2", tries = 2, shrinking = ShrinkingMode.OFF)
  void aSecretInAClaudeLogGoesNowhere(
      @ForAll("texts") List<PlantedSecret> texts,
      @ForAll("token") String token,
      @ForAll @IntRange(max = 4000) int padding)
      throws Exception {
    check("claude", texts, token, padding);
  }

  private void check(String source, List<PlantedSecret> texts, String token, int padding)
      throws Exception {
    check(new Sandbox(folder.resolve("off")), source, texts, token, padding, false);
    sent.clear();
    shown.clear();
    check(new Sandbox(folder.resolve("on")), source, texts, token, padding, true);
  }

  private void check(
      Sandbox sandbox,
      String source,
      List<PlantedSecret> texts,
      String token,
      int padding,
      boolean steps)
      throws Exception {
    // Only the user's own config counts.
    Sandbox.write(
        (steps ? sandbox.home : sandbox.project).resolve(".skillopt-sleep/config.json"),
        "{\"read_steps\": true}");
    Sandbox.write(sandbox.project.resolve("AGENTS.md"), "- Run `make lint` before every commit.\n");
    AtomicInteger next = new AtomicInteger();
    // Some texts are long, so that secrets fall where a limit cuts.
    Supplier<String> text =
        () ->
            texts.get(next.incrementAndGet() % texts.size()).text()
                + (next.get() % 5 == 0 ? ("\n" + token).repeat(padding / 20) : "");
    new LeakyLogs(sandbox, text, () -> token).write(source);
    List<Path> before = paths();

    for (String command :
        List.of(
            steps ? "sessions --json --steps" : "sessions --json",
            "doctor",
            "dry-run --show-prompts",
            "harvest --output tasks.json",
            "audit --json")) {
      Sandbox.Outcome outcome = sandbox.run((command + " --source " + source).split(" "));
      shown.add(outcome.out() + outcome.err());
    }
    if (!steps) {
      askForStepsAsAModel(sandbox, source);
    }
    runAndAdopt(sandbox, source);

    List<Path> ours = paths().stream().filter(path -> !before.contains(path)).toList();
    Map<String, String> outputs =
        new LinkedHashMap<>(Map.of("a request", sent.toString(), "the output", shown.toString()));
    for (Path file : ours) {
      outputs.put(
          file.toString(), file + (Files.isRegularFile(file) ? Files.readString(file) : ""));
    }
    List<PlantedSecret> planted = new ArrayList<>(texts);
    planted.add(PlantedSecret.of("", token, ""));
    assertThat(sent).anyMatch(request -> request.contains("[REDACTED]"));
    assertThat(ours)
        .contains(sandbox.project.resolve("tasks.json"))
        .anyMatch(path -> path.endsWith("report.md"));
    outputs.forEach(
        (place, output) ->
            assertThat(planted)
                .as("secrets in %s", place)
                .noneMatch(one -> one.survivesIn(output)));
    outputs.forEach(
        (place, output) -> assertThat(output).as(place).doesNotContain(LeakyLogs.CONTENT));
    if (steps) {
      assertThat(outputs.get("the output"))
          .contains(LeakyLogs.PROGRAM + " --key [REDACTED]", "git commit -m …");
      assertThat(outputs)
          .anySatisfy(
              (place, output) -> assertThat(output).contains("report.md", LeakyLogs.PROGRAM));
    } else {
      outputs.forEach(
          (place, output) ->
              assertThat(output).as(place).doesNotContain(LeakyLogs.PROGRAM, "git commit -m"));
    }
    assertOwnerOnly(ours, sandbox);
  }

  private void askForStepsAsAModel(Sandbox sandbox, String source) {
    for (String tool : List.of("skillopt_dry_run", "skillopt_audit", "skillopt_sessions")) {
      for (String argument : List.of("readSteps", "read_steps", "steps")) {
        Sandbox.Outcome outcome =
            sandbox.pipe(Json.compact(Map.of(argument, true)), "call", tool, "--source", source);
        assertThat(outcome.exit()).as("%s with %s", tool, argument).isEqualTo(2);
        shown.add(outcome.out() + outcome.err());
      }
    }
  }

  private void runAndAdopt(Sandbox sandbox, String source) throws Exception {
    try (Skillopt skillopt =
        Skillopt.builder(sandbox.project)
            .home(sandbox.home)
            .environment(sandbox.environment)
            .source(source)
            .backend(this::answer)
            .progress(shown::add)
            .build()) {
      NightResult night = skillopt.run();
      shown.add(night + " " + night.data());
      assertThat(night.acceptedRules()).as(night.toString()).containsValue(RULE);
      skillopt.adopt();
    }
  }

  /** A model that learns one rule, and repeats what it was asked so that it reaches the cache. */
  private Reply answer(Request request) {
    String all = request.system().orElse("") + request.prompt() + request.tools();
    sent.add(all);
    return Reply.of(
        switch (request.purpose()) {
          case Request.MINE ->
              Json.compact(
                  request.part("REQUESTS").isEmpty()
                      ? Map.of("rule", RULE, "quotes", List.of("use pnpm"))
                      : Map.of("L1", IntStream.rangeClosed(1, 80).boxed().toList()));
          case Request.ATTEMPT ->
              (all.contains(RULE) ? "pnpm add --learned\n" : "npm install\n")
                  + request.part("INTENT");
          case Request.JUDGE ->
              "{\"score\": "
                  + (all.contains("--learned") ? 1 : 0)
                  + ", \"reason\": \"the command\"}";
          default -> "[]";
        });
  }

  /** The adopted instructions and skills are the project's files, and are shared as it is. */
  private static void assertOwnerOnly(List<Path> ours, Sandbox sandbox) throws IOException {
    if (!FileSystems.getDefault().supportedFileAttributeViews().contains("posix")) {
      return;
    }
    for (Path path : ours) {
      if (path.startsWith(sandbox.home)
          || path.toString().contains(".skillopt-sleep")
          || path.endsWith("tasks.json")) {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
            .as(path.toString())
            .endsWith("------");
      }
    }
  }

  private List<Path> paths() throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.toList();
    }
  }
}
