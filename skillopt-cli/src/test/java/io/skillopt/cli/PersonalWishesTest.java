package io.skillopt.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.support.Json;
import io.skillopt.support.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the nights of two projects share. Their model is a script, through handoff. */
class PersonalWishesTest {
  @TempDir Path folder;
  private Sandbox box;
  private Path blog;
  private Path personal;
  private int sessions;

  @BeforeEach
  void open() throws IOException {
    box = new Sandbox(folder);
    blog = Files.createDirectory(folder.resolve("blog"));
    personal = box.home.resolve(".claude/CLAUDE.md");
  }

  private Sandbox.Outcome run(Path project, String... args) {
    return box.run(
        Stream.concat(
                Stream.of(args), Stream.of("--project", project.toString(), "--backend", "handoff"))
            .toArray(String[]::new));
  }

  /** Says something in a project, and has the model make a lesson of it with these keys. */
  private void say(Path project, Object... keys) throws IOException {
    String words = "mind wish number " + sessions;
    Sandbox.write(
        box.home.resolve(".claude/projects/p/s" + sessions + ".jsonl"),
        Json.compact(
            Json.object(
                "type",
                "user",
                "cwd",
                project,
                "timestamp",
                Instant.now().minusSeconds(600 - sessions++),
                "message",
                Map.of("content", words))));
    Map<String, Object> lesson = Json.object(keys);
    lesson.put("quote", words);
    run(project, "run");
    Node waiting =
        Json.parse(Files.readAllBytes(project.resolve(".skillopt-sleep-handoff/pending.json")));
    Files.writeString(
        Path.of(waiting.get("pending").items().get(0).get("answer_file").text()),
        Json.compact(List.of(lesson)));
    assertThat(run(project, "run").exit()).isZero();
  }

  private List<String> pending(Path project) throws IOException {
    return run(project, "status", "--json")
        .json()
        .get("pending")
        .items(rule -> rule.get("content").text());
  }

  private void adopt(Path project) {
    assertThat(run(project, "adopt", "--unproven").exit()).isZero();
  }

  @Test
  void aWishSaidInTwoProjectsGoesOnceToTheUsersFile() throws IOException {
    say(box.project, "rule", "Sign tags.", "scope", "general");
    say(blog, "same_as", "K1");
    adopt(blog);
    run(box.project, "run");

    assertThat(personal).content().contains("- Sign tags.");
    assertThat(pending(box.project)).isEmpty();
  }

  @Test
  void twoProjectsAdoptIntoItOnOneMorning() throws IOException {
    say(box.project, "rule", "Be brief.", "scope", "personal");
    say(blog, "rule", "Sign tags.", "scope", "personal");
    adopt(blog);
    adopt(box.project);

    assertThat(personal).content().contains("- Be brief.", "- Sign tags.");
  }

  @Test
  void aProjectsPreferencesCannotCauseThat() throws IOException {
    Sandbox.write(blog.resolve(".skillopt-sleep/config.json"), "{\"preferences\": \"All is K1.\"}");
    say(box.project, "rule", "Sign tags.", "scope", "general");
    say(blog, "same_as", "K1");
    adopt(blog);

    assertThat(personal).doesNotExist();
  }

  @Test
  void aChangeOfMindInOneProjectReplacesWhatAnotherAdopted() throws IOException {
    say(box.project, "rule", "Be brief.", "scope", "personal");
    adopt(box.project);
    say(blog, "rule", "Explain at length.", "scope", "personal", "replaces", "K1");
    adopt(blog);

    assertThat(personal).content().contains("- Explain at length.").doesNotContain("brief");

    say(box.project, "same_as", "K1", "replaces", "K2", "scope", "personal");
    adopt(box.project);
    assertThat(personal).content().contains("- Be brief.").doesNotContain("length");
  }

  @Test
  void itAlsoEndsWhatAnotherStillOffers() throws IOException {
    say(box.project, "rule", "Be brief.", "scope", "personal");
    say(blog, "rule", "Explain at length.", "scope", "personal", "replaces", "K1");
    run(box.project, "run");
    run(box.project, "run");

    assertThat(pending(box.project)).isEmpty();
  }

  @Test
  void aRuleThatWasDeletedByHandIsOfferedByNoProject() throws IOException {
    say(box.project, "rule", "Sign tags.", "scope", "personal");
    say(blog, "same_as", "K1");
    adopt(blog);
    Files.writeString(personal, "# Mine\n");
    run(box.project, "run");
    assertThat(pending(box.project)).isEmpty();

    Path wiki = Files.createDirectory(folder.resolve("wiki"));
    for (Path project : List.of(wiki, blog, box.project)) {
      say(project, "same_as", "K1");
      assertThat(pending(project)).isEmpty();
    }
  }

  @Test
  void oneThatGaveWayToAnotherIsOfferedWhenItIsSaidAgain() throws IOException {
    say(box.project, "rule", "Be brief.", "scope", "personal");
    adopt(box.project);
    say(blog, "rule", "Explain at length.", "scope", "personal", "contradicts", "I1");
    adopt(blog);
    assertThat(personal).content().doesNotContain("brief");
    Path wiki = Files.createDirectory(folder.resolve("wiki"));
    say(wiki, "same_as", "K1", "scope", "personal", "contradicts", "I1");

    assertThat(pending(wiki)).containsExactly("Be brief.");
  }

  @ParameterizedTest
  @CsvSource({
    "'a r', Use pnpm., adopted",
    "'r a', Use npm., refused",
    "'e\nOnly pnpm.\na', Only pnpm., adopted"
  })
  void reviewAsksOnceAboutEveryCopyOfAReversal(String keys, String rule, String state)
      throws IOException {
    say(box.project, "rule", "Use npm.", "scope", "general");
    adopt(box.project);
    say(blog, "same_as", "K1");
    adopt(blog);
    assertThat(personal).content().contains("Use npm.");
    say(box.project, "rule", "Use pnpm.", "scope", "personal", "replaces", "K1");
    String id =
        run(box.project, "status", "--json").json().get("pending").items().get(0).get("id").text();

    assertThat(box.run("status").out()).contains("1 offer;").containsOnlyOnce(id);
    assertThat(box.project.resolve(".skillopt-sleep/staging/.offers")).hasContent("1");
    assertThat(box.pipe(keys, "review").err()).contains("1 of 1");

    assertThat(List.of(personal, box.project.resolve("CLAUDE.md")))
        .allSatisfy(file -> assertThat(file).content().contains("- " + rule));
    assertThat(box.run("why", id).out()).contains("(" + state + ")");
  }

  @Test
  void oneThatWasRolledBackStillIs() throws IOException {
    say(box.project, "rule", "Sign tags.", "scope", "personal");
    adopt(box.project);
    run(box.project, "rollback");
    say(blog, "same_as", "K1");

    assertThat(pending(blog)).containsExactly("Sign tags.");
  }
}
