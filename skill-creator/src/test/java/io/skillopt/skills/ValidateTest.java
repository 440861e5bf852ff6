package io.skillopt.skills;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.operation.Result;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ValidateTest {
  private static final String NAME = "name: demo\n";
  private static final String BOTH = NAME + "description: Does it";

  private Workshop shop;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    shop = new Workshop(folder);
  }

  private static String file(String frontmatter) {
    return "---\n" + frontmatter + "\n---\nBody\n";
  }

  /** A file, its verdict, its verdict under the spec, and what the report must mention. */
  static Stream<Arguments> traps() {
    return Stream.of(
        arguments(file(BOTH), true, true, "0 warnings"),
        arguments("\uFEFF" + file(BOTH), true, false, "line 1: DSH: a byte order mark"),
        arguments(file(BOTH).replace("\n", "\r\n"), true, true, "0 warnings"),
        arguments("--- \n" + BOTH + "\n---\nBody", false, false, "line 1: remove the white space"),
        arguments(
            file(NAME + "description: Use when: x"),
            false,
            false,
            "line 3: a value that holds ': '"),
        arguments(
            file(NAME + "description: Fix bug #12 fast"),
            true,
            true,
            "line 3: ' #' starts a comment"),
        arguments(file(NAME + "description: >\n  Does\n  it"), true, true, "0 warnings"),
        arguments(
            file(NAME + "description: \"Does\nit\""), false, false, "line 4: a value continued"),
        arguments(file(NAME + "description: \"Does\n it\""), true, true, "0 warnings"),
        arguments(file("name: on\ndescription: x"), true, false, "quote it"),
        arguments(file("name: 2024-01-15\ndescription: x"), true, false, "quote it"),
        arguments(file("name: 123\ndescription: x"), false, false, "not a string"),
        arguments(file("name: 007\ndescription: x"), false, false, "not a string"),
        arguments(file("name: 0x1f\ndescription: x"), false, false, "not a string"),
        arguments(file("name: null\ndescription: x"), false, false, "not a string"),
        arguments(file("name: 1e3\ndescription: x"), false, false, "not a string"),
        arguments(file("name: 周报\ndescription: x"), false, false, "line 2: name must be"),
        arguments(file("name: |\n  demo\ndescription: x"), false, false, "name must be"),
        arguments(file("name: a--b\ndescription: x"), false, false, "name must be"),
        arguments(file(NAME + "description: a --- b"), true, true, "ends the frontmatter at"),
        arguments(file(NAME + "description: \"a --- b\""), true, false, "ends the frontmatter at"),
        arguments(
            file(BOTH + "\nname: demo"), false, false, "line 4: the key 'name' appears twice"),
        arguments(
            file(BOTH + "\nallowed-tools: [Read, Grep]"), true, false, "line 4: Agent Skills spec"),
        arguments(file("name: &n demo\ndescription: *n"), true, false, "an anchor"),
        arguments(file(BOTH + "\nargument-hint: [a] [b]"), false, false, "line 4: invalid YAML"),
        arguments(file("name:\tdemo\ndescription: x"), true, false, "a tab after the colon"),
        arguments(file(NAME + "description: \"\""), false, false, "description is empty"),
        arguments(file(NAME + "description: \" \""), false, false, "description is empty"),
        arguments(
            file(NAME + "description: a <b>"), true, true, "Claude Code: Anthropic's packager"),
        arguments(
            file(NAME + "description: x" + "😀".repeat(600)), true, true, "the model sees 500"),
        arguments(
            file(NAME + "description: " + "x".repeat(1025)),
            true,
            false,
            "Codex: the description has 1025"),
        arguments(file(BOTH + "\nuserInvocable: true"), true, false, "DSH: userInvocable drops"),
        arguments(file(BOTH + "\nuser-invocable: maybe"), true, false, "must be true or false"),
        arguments(file("- a list"), false, false, "must be a YAML mapping"),
        arguments(file("a: " + "[".repeat(5000)), false, false, "invalid YAML"),
        arguments("---\n" + BOTH + "\n---\n \n", false, false, "the body is empty"),
        arguments("---\n" + BOTH, false, false, "never closed"),
        arguments("", false, false, "must start with"));
  }

  @ParameterizedTest(name = "{index}: {3}")
  @MethodSource("traps")
  void judgesEachTrap(String text, boolean valid, boolean validForSpec, String mention)
      throws Exception {
    shop.write("demo/SKILL.md", text);
    Result result = shop.run("skill_validate", "path", "demo");
    assertThat(result.text()).contains(mention);
    assertThat(result.exitCode()).isEqualTo(valid ? 0 : 1);
    assertThat(shop.run("skill_validate", "path", "demo", "host", "spec").data())
        .containsEntry("valid", validForSpec);
  }

  @Test
  void agreesWithTheCorpus() throws Exception {
    Path corpus = Path.of(System.getProperty("skillopt.root"), "../shared/corpus/skills");
    assumeTrue(Files.isDirectory(corpus));
    List<String> rows = Files.readAllLines(corpus.resolve("expected.tsv"));
    for (String row : rows.subList(1, rows.size())) {
      String[] cells = row.split("\t", -1);
      Path skill = corpus.resolve(cells[0]);
      boolean valid = cells[1].equals("valid");
      assertThat(shop.run("skill_validate", "path", skill).data())
          .as(cells[0])
          .containsEntry("valid", valid);
      assertThat(shop.run("skill_validate", "path", skill, "host", "dsh").data())
          .as(cells[0])
          .containsEntry("valid", cells[2].equals("valid"));
      assertThat(shop.run("skill_validate", "path", skill, "host", "spec").data())
          .as(cells[0])
          .containsEntry("valid", valid && cells[3].equals("valid"));
      if (valid) {
        assertThat(
                InstalledSkill.at(skill).orElseThrow().description().strip().codePoints().count())
            .isEqualTo(Long.parseLong(cells[6]));
      }
    }
  }

  @Test
  void warnsOfBrokenLinksAndSecretsWithoutShowingThem() throws Exception {
    shop.write("demo/a b.md", "");
    shop.write(
        "demo/SKILL.md",
        file(BOTH)
            + "[a](a%20b.md#x) [w](https://example.com) `[c](no.md)`\n```\n[d](no.md)\n```\n[e](gone.md)\n"
            + Workshop.madeUpToken());
    Result result = shop.run("skill_validate", "path", "demo");
    assertThat(Workshop.json(result).get("warnings"))
        .map(each -> each.get("code").asText() + each.get("line"))
        .containsExactly("broken_link10", "secret11");
    assertThat(result.text() + result.data()).doesNotContain(Workshop.madeUpToken());
  }

  @Test
  void fixChangesOnlyWhatIsBroken() throws Exception {
    String rest = "license: MIT # kept\r\nnotes: |\r\n  a: b: c\r\n---\r\nBody: x: y\r\n";
    Path file =
        shop.write(
            "demo/SKILL.md",
            "\uFEFF--- \r\nname: demo\r\ndescription: It's for: x\r\n  and y\r\n" + rest);
    assertThat(shop.run("skill_validate", "path", "demo", "fix", true).exitCode()).isZero();
    assertThat(Files.readString(file))
        .isEqualTo("---\r\nname: demo\r\ndescription: 'It''s for: x\r\n  and y'\r\n" + rest);
    assertThatThrownBy(
            () -> shop.operation("skill_validate").call(Map.of("path", "demo", "fix", true)))
        .isInstanceOf(SkilloptException.class);
  }

  @Test
  void oneBadSkillFailsMany() throws Exception {
    shop.skill(BOTH);
    Files.write(shop.write("wide/SKILL.md", ""), file(BOTH).getBytes(StandardCharsets.UTF_16));
    Result result =
        shop.run("skill_validate", "path", "demo/SKILL.md", "morePaths", List.of("absent", "wide"));
    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.text())
        .contains("does not exist", "save it as UTF-8")
        .endsWith("1 of 3 skills are valid");
  }
}
