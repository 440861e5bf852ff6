package io.skillopt.skills;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.api.backend.BackendException;
import io.skillopt.api.backend.Reply;
import io.skillopt.api.operation.Result;
import io.skillopt.support.Node;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NewSkillTest {
  private static final String RELEASE =
      "Create a skill for releasing our library: first run `pytest -q`, then bump the version, tag the commit and push the tag. If the tests fail, stop. Don't publish by hand.";

  private Workshop shop;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    shop = new Workshop(folder);
  }

  private static List<String> drafted(Result result, String key) {
    return ModelClient.texts(new Node(result.data()).get("draft").get(key));
  }

  private static String content(Result result) {
    return (String) result.data().get("content");
  }

  @Test
  void writesNothingUntilConfirmedAndNeverOverwrites() throws Exception {
    Result draft = shop.run("skill_new", "goal", RELEASE);
    assertThat(drafted(draft, "steps"))
        .containsExactly(
            "Run `pytest -q`.", "Bump the version.", "Tag the commit.", "Push the tag.");
    assertThat(drafted(draft, "rules")).containsExactly("Don't publish by hand.");
    assertThat(content(draft)).contains("## If something fails\n\n- If the tests fail, stop.");
    assertThat(drafted(draft, "tools")).containsExactly("pytest");
    assertThat(Workshop.json(draft).get("questions").findValuesAsText("id"))
        .contains("trigger", "outputs");
    assertThat(shop.home).isEmptyDirectory();

    shop.context.environment(Map.of("DSH_HOME", shop.home.resolve("dsh").toString()));
    shop.run("skill_new", "goal", RELEASE, "confirm", true);
    assertThatThrownBy(
            () ->
                shop.run(
                    "skill_new", "goal", "Other work", "name", "release-library", "confirm", true))
        .hasMessageContaining("never overwritten");
    assertThat(shop.home.resolve("dsh/skills/release-library/SKILL.md")).hasContent(content(draft));
  }

  @Test
  void takesAnswersByIdOrInOrder() throws Exception {
    Result result =
        shop.run(
            "skill_new",
            "goal",
            "code review",
            "answers",
            List.of(
                "Read the diff, then list the faults by severity",
                "trigger: when I paste a diff",
                "outputs: none"));
    assertThat(drafted(result, "steps"))
        .containsExactly("Read the diff.", "List the faults by severity.");
    assertThat(content(result))
        .contains("name: code-review", "Use when the user pastes a diff.")
        .doesNotContain("## Output");
    assertThat(Workshop.json(result).get("questions").findValuesAsText("id"))
        .doesNotContain("steps", "trigger", "outputs");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Next.js upgrade",
        "First aid check",
        "Next release",
        "Always-on setup",
        "Must-have"
      })
  void aHeadlineMayStartLikeAStepOrARule(String headline) throws Exception {
    Result result =
        shop.run("skill_new", "goal", headline + ": bump next, run the codemod, fix the types");
    assertThat(drafted(result, "steps"))
        .containsExactly("Bump next.", "Run the codemod.", "Fix the types.");
    assertThat(content(result)).contains("\n# " + headline + "\n").doesNotContain("name: js-");
  }

  @ParameterizedTest
  @ValueSource(strings = {"    ", "\t"})
  void aListIsKeptAsWritten(String indent) throws Exception {
    String goal = "Ship:\n1. Run the tests\n_- unit\n__- fast\n2. Tag it\nNever skip tests.";
    Result result = shop.run("skill_new", "goal", goal.replace("_", indent));
    assertThat(drafted(result, "rules")).containsExactly("Never skip tests.");
    assertThat(drafted(result, "steps")).containsExactly("Run the tests", "Tag it");
    assertThat(content(result))
        .endsWith(goal.replace("_", indent).replace("Ship:", "# Ship\n") + "\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "---\n\n# Deploy",
        "+++\ntitle = 'x'\n+++\n# Deploy",
        "---\nname: other\n---\n# Deploy",
        "Deploy\n------",
        " Deploy\n ~~~~~~",
        "<!--\nA note\n# License\n-->\n# Deploy",
        "<h1 align=\"center\">Deploy</h1>",
        "# Deploy [![CI](https://a.test/b.svg)](https://a.test) [![Docs][c]][d]",
        "# [Deploy](https://a.test)",
        "# Deploy\n## Contents\n- [Build](#build)\n### Build"
      })
  void findsTheTitleAndTheBodyAmongFurniture(String top) throws Exception {
    shop.write("a.md", top + "\n\n<!-- a --> Mind this. <!-- b -->\n\n1. Run it\n2. Push it\n");
    Result result = shop.run("skill_new", "document", "a.md");
    assertThat(content(result))
        .startsWith(
            "---\nname: deploy\ndescription: \"Use when asked to deploy: run it, push it.\"\n---\n\n# Deploy\n")
        .contains("Mind this.", "1. Run it\n2. Push it");
  }

  @Test
  void readsChineseAndNamesItInAscii() throws Exception {
    Result result = shop.run("skill_new", "goal", "写周报：每周五，先从 Jira 导出任务，然后统计工时，最后生成周报。不要包含未完成的任务。");
    assertThat(drafted(result, "steps")).containsExactly("从 Jira 导出任务。", "统计工时。", "生成周报。");
    assertThat(content(result)).contains("name: weekly-report", "每周五使用。", "## 规则\n\n- 不要包含未完成的任务。");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void keepsADocumentsCodeAndUnknownSections(String lineEnd) throws Exception {
    shop.write(
        "tls.md",
        "\uFEFF"
            + """
        # Rotate the certificate
        ## Contents
        - Steps
        ## Steps
        1. Request it:
           ```sh
           # not a heading
           certbot renew
           ```
        2. Reload nginx.
        ## Troubleshooting
        Check port 80.
        """
                .replace("\n", lineEnd));
    assertThat(content(shop.run("skill_new", "goal", "tls.md")))
        .contains(
            "name: rotate-certificate",
            "## Steps\n1. Request it:\n   ```sh\n   # not a heading\n   certbot renew\n   ```\n2. Reload nginx.",
            "## Troubleshooting\nCheck port 80.")
        .doesNotContain("Contents");
  }

  @Test
  void aDocumentIsTheBodyAsWrittenAndAnswersFollowIt() throws Exception {
    String body =
        """
        Use this when the certificate expires. It takes
        ten minutes.

        ## Notes
        - Never restart nginx.

        ## What to do
        1. Request the certificate
        2. Tell the usual people

        ## Output
        A new certificate.
        """;
    shop.write("tls.md", "# Rotate the certificate\nLast updated: May\n\n" + body);

    Result asking = shop.run("skill_new", "goal", "tls.md");
    Result result = shop.run("skill_new", "goal", "tls.md", "answers", "step_2: ops and Ann");

    assertThat(content(asking))
        .contains("name: rotate-certificate", "Use when the certificate expires.")
        .endsWith("# Rotate the certificate\n\n" + body);
    assertThat(drafted(asking, "steps"))
        .containsExactly("Request the certificate", "Tell the usual people");
    assertThat(drafted(asking, "rules")).containsExactly("Never restart nginx.");
    assertThat(Workshop.json(asking).get("questions").findValuesAsText("id"))
        .contains("step_2")
        .doesNotContain("steps", "trigger", "outputs");
    assertThat(content(result))
        .endsWith(body + "\n## Rules\n\n- Tell the usual people: ops and Ann.\n");
  }

  @Test
  void aModelNamesADocumentAndLeavesItsTextAlone() throws Exception {
    String body = "1. Generate a key.\n2. Upload it.\n\nNever reuse a key.\n";
    shop.write("keys.md", "# Keys\n\n" + body);
    String reply =
        """
        {"name": "upload-key", "description": "Generates and uploads keys. Use for a key."}""";
    shop.context.backend(() -> Optional.of(request -> Reply.of(reply)));

    assertThat(content(shop.run("skill_new", "document", "keys.md")))
        .contains("name: upload-key", "Generates and uploads keys.")
        .endsWith("# Keys\n\n" + body);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ---~title: Keys~description: Issues a key.~---~## One~Text. | "Issues a key."
          # Keys~Whoever joins the team gets one.~1. Ask Ann          | "Keys. Whoever joins the team gets one."
          # Keys~You get one if you are:~## Staff~## Guests           | "Keys. Staff; Guests."
          # Keys~A key that was lost or stolen has to be reported to the~desk. | reported to the desk."
          Keys:~- Generate a key~- Upload it                          | "Keys: generate a key, upload it."
          ### Synopsis~Run it.                                        | name: door-keys
          """)
  void aDocumentIsNamedAndDescribedFromWhatSpeaksOfTheWhole(String text, String expected)
      throws Exception {
    shop.write("door_keys.md", text.replace('~', '\n'));

    Result result = shop.run("skill_new", "document", "door_keys.md");

    assertThat(content(result)).contains(expected);
    assertThat(Workshop.json(result).get("questions").findValuesAsText("id"))
        .doesNotContain("steps");
  }

  @Test
  void aListOfStepsInAnAnswerFollowsTheGoalsSteps() throws Exception {
    Result result =
        shop.run(
            "skill_new", "goal", RELEASE, "answers", List.of("steps: 1. Tell Ann\n2. Close it"));

    assertThat(content(result))
        .containsOnlyOnce("## Steps")
        .contains("4. Push the tag.\n5. Tell Ann\n6. Close it\n");
  }

  @Test
  void aLongFileOfRunningTextIsKeptAsWritten() throws Exception {
    String text = "The vault opens at nine, and the guard then signs the book.\n\n".repeat(30);
    shop.write("vault.txt", text);

    assertThat(content(shop.run("skill_new", "document", "vault.txt")))
        .endsWith("# Vault\n\n" + text.strip() + "\n");
  }

  @Test
  void aModelAddsNoCopyOfADocumentsText() throws Exception {
    shop.write("keys.md", "# Keys\n\nGenerate a key and upload it.\n");
    String reply = "{\"name\": \"keys\", \"steps\": [\"Generate a key\", \"Upload the key\"]}";
    shop.context.backend(() -> Optional.of(request -> Reply.of(reply)));

    assertThat(content(shop.run("skill_new", "document", "keys.md"))).doesNotContain("## Steps");
  }

  @Test
  void aModelWritesInTheUsersLanguageAndNamesInEnglish() throws Exception {
    String reply = "{\"name\": \"check-invoices\", \"steps\": [\"Betrag vergleichen\"]}";
    List<String> prompts = shop.model(request -> Reply.of(reply));

    assertThat(shop.run("skill_new", "goal", "Rechnungen prüfen: Betrag vergleichen").data())
        .containsEntry("name", "check-invoices");
    assertThat(prompts.get(0)).doesNotContain("Write in English");
  }

  @Test
  void nothingIsWrittenWhileAPersonIsStillToAnswerForTheModel() throws Exception {
    shop.context.backend(
        () ->
            Optional.of(
                request -> {
                  throw BackendException.pending("answer PROMPTS.md and repeat this command");
                }));

    assertThat(shop.run("skill_new", "goal", RELEASE, "confirm", true).data())
        .containsEntry("written", false);
    assertThat(shop.home).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Make a skill that reads the tickets, groups them by topic and writes a digest | Read the tickets. Group them by topic. Write a digest.
          Check disk, memory and CPU on all hosts, and report anything odd              | Check disk, memory and CPU on all hosts. Report anything odd.
          First I download the file, then I sort it, and finally I email it to Ann      | Download the file. Sort it. Email it to Ann.
          Start by reading the issue; fix it -> push it                                 | Read the issue. Fix it. Push it.
          For each file, check the header, drop empty rows and load it                  | For each file, check the header, drop empty rows and load it.
          Deploy the API. Build the image. Run `a, then b`.                             | Deploy the API. Build the image. Run `a, then b`.
          Can we tag it? Don't forget to push the tag.                                  | Tag it. Push the tag.
          Vacuum the table. Restart the app.                                            | Vacuum the table. Restart the app.
          Generate a key. Upload it.                                                    | Generate a key. Upload it.
          Write a report with wins, risks, open questions, plan for May                 | Write a report with wins, risks, open questions, plan for May.
          If the build is red, revert the commit, then tell Ann                         | If the build is red, revert the commit, then tell Ann.
          Pack: for f in *.log; do gzip $f; done, then tell Ann                         | For f in *.log; do gzip $f; done. Tell Ann.
          Count rows: duckdb -c 'select 1', then tell Ann                               | duckdb -c 'select 1'. Tell Ann.
          Publier une version : Lancer les tests. Pousser le tag.                       | Lancer les tests. Pousser le tag.
          发布新版本：跑测试、更新版本号、推送                                              | 跑测试。 更新版本号。 推送。
          每天早上检查磁盘，超过80%就清理日志，然后通知值班同事。                              | 检查磁盘。 超过80%就清理日志。 通知值班同事。
          """)
  void eachActionIsAStep(String goal, String steps) throws Exception {
    assertThat(drafted(shop.run("skill_new", "goal", goal), "steps"))
        .containsExactly(steps.split("(?<=[.。]) ", -1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Every Friday I export the tasks and count the hours  | Use every Friday.
          When a customer complains, look up the order         | Use when a customer complains.
          Read the log. Use this when the user asks for notes. | Use when the user asks for notes.
          Rotating keys: generate a key, upload it             | name: rotate-keys
          Tag it. The output is a tag. You'll need Docker.     | ## Before you start
          Make me a skill that reviews migrations              | name: review-migrations
          On-call handover: list the alerts, send the list     | name: on-call-handover
          Digest: 1) pull the logs 2) write a summary          | 'Digest: pull the logs, write a summary.'
          Tag it. Tags must be signed.                         | - Tags must be signed.
          """)
  void sortsOccasionsNamesAndStatements(String goal, String expected) throws Exception {
    assertThat(content(shop.run("skill_new", "goal", goal))).contains(expected);
  }

  @Test
  void aDocumentNeedsNoGoal() throws Exception {
    shop.write(
        "keys.md", "\u001b[1m#\u00a0Rotate the keys\u001b[0m\n1. Generate a key.\n2. Upload it.\n");

    assertThat(shop.run("skill_new", "document", "keys.md").data())
        .containsEntry("name", "rotate-keys");
    assertThatThrownBy(() -> shop.run("skill_new", "goal", " "))
        .hasMessageContainingAll("goal", "--document", "--from-session");
  }

  @Test
  void refusesBadInput() {
    assertThatThrownBy(() -> shop.run("skill_new", "goal", "x", "name", "../Up"))
        .hasMessageContaining("such as up");
    assertThatThrownBy(() -> shop.run("skill_new", "goal", "x".repeat(100_001)))
        .hasMessageContaining("100,000");
    assertThatThrownBy(() -> shop.run("skill_new", "goal", "absent.md"))
        .hasMessageContaining("not a file");
    assertThatThrownBy(
            () ->
                shop.operation("skill_new")
                    .call(Map.of("goal", "x", "confirm", true, "outputDir", "~/elsewhere")))
        .hasMessageContaining("outside the project");
    assertThat(shop.home).isEmptyDirectory();
  }

  @Test
  void survivesARunOfTextWithNoSentenceEnd() throws Exception {
    assertThat(content(shop.run("skill_new", "goal", "Run " + "and ".repeat(800) + "stop")))
        .contains("name: run");
    assertThatThrownBy(() -> shop.run("skill_new", "goal", "Run it. Tag it. ".repeat(200)))
        .hasMessageContaining("more than 300 steps");
  }

  @Test
  void takesFromAModelOnlyWhatTheMaterialSupports() throws Exception {
    List<String> prompts =
        shop.model(
            request ->
                Reply.of(
                    """
          Sure! ```json
          {name: "library-release", "steps": [{"text": "1. Run `pytest -q` and stop if the tests fail"}, "Bump the version",
           "Order celebratory pizza", "Tag the commit with `git tag -f`", "Tag the commit and push the tag",], "rules": []}
          ```"""));
    Result result = shop.run("skill_new", "goal", RELEASE);
    assertThat(prompts).singleElement().asString().startsWith("[skillopt]");
    assertThat(result.data())
        .containsEntry("method", "model")
        .containsEntry("name", "library-release");
    assertThat(drafted(result, "steps"))
        .containsExactly(
            "Run `pytest -q` and stop if the tests fail.",
            "Bump the version.",
            "Tag the commit and push the tag.");
    assertThat(drafted(result, "rules")).containsExactly("Don't publish by hand.");
  }

  @Test
  void aModelMayGiveItsRulesAsBareStrings() throws Exception {
    String reply =
        "{\"steps\": [\"Tag the commit\"], \"rules\": [\"Tag the commit\", 7, null, []]}";
    shop.context.backend(() -> Optional.of(request -> Reply.of(reply)));

    assertThat(drafted(shop.run("skill_new", "goal", "Tag the commit"), "rules"))
        .containsExactly("Tag the commit.");
  }

  @Test
  void aModelsDescriptionMustKeepTheUsersNameForTheJob() throws Exception {
    String goal = "To cut a release, run the tests, bump the version and push the tag.";
    String reply =
        "{\"steps\": [\"Run the tests\"], \"description\": \"%s the version and the tag.\"}";

    shop.context.backend(() -> Optional.of(request -> Reply.of(reply.formatted("Automates"))));
    assertThat(content(shop.run("skill_new", "goal", goal))).contains("asked to cut a release");
    shop.context.backend(
        () -> Optional.of(request -> Reply.of(reply.formatted("Cuts a release with"))));
    assertThat(content(shop.run("skill_new", "goal", goal))).contains("Cuts a release with");
  }

  @Test
  void fallsBackToTheOfflineDraftAndSaysSo() throws Exception {
    String offline = content(shop.run("skill_new", "goal", RELEASE));
    shop.context.backend(() -> Optional.of(request -> Reply.of("I cannot {do that")));
    Result result = shop.run("skill_new", "goal", RELEASE);
    assertThat(content(result)).isEqualTo(offline);
    assertThat(result.text()).contains("so this is the offline draft");
  }
}
