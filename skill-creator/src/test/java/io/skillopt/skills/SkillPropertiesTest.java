package io.skillopt.skills;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.skillopt.api.operation.Result;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.api.source.Turn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;

class SkillPropertiesTest {
  private Path folder;
  private Workshop shop;

  @BeforeTry
  void open() throws IOException {
    folder = Files.createTempDirectory("skills");
    shop = new Workshop(folder);
  }

  @AfterTry
  void close() throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }

  @Provide
  Arbitrary<String> text() {
    Arbitrary<String> pieces =
        Arbitraries.of(
            "run the tests",
            ", then ",
            ". ",
            ": ",
            "\n",
            "\r\n",
            "\n---\n",
            " --- ",
            "\n# ",
            "\n## Steps\n",
            "\n1. ",
            "\n- ",
            "\n```\n",
            "`",
            "\"",
            "'",
            "\\",
            "$1",
            " #",
            "<a>",
            "never ",
            "if ",
            "No, ",
            "When I ask, ",
            "Output: ",
            "null",
            "007",
            "on",
            "a skill",
            "先导出数据",
            "，然后",
            "。",
            "不要",
            "每周五",
            "😀",
            "\t",
            "    ",
            "\uD83D",
            "%s");
    return Arbitraries.frequencyOf(
            Tuple.of(8, pieces), Tuple.of(1, Arbitraries.strings().ofMaxLength(12)))
        .list()
        .ofMinSize(1)
        .ofMaxSize(30)
        .map(parts -> String.join("", parts))
        .filter(text -> !Texts.oneLine(text).isEmpty());
  }

  @Property(tries = 80, seed = "6")
  void whateverIsWrittenIsValidForEveryHost(
      @ForAll("text") String goal, @ForAll("text") String other, @ForAll boolean fromSession)
      throws Exception {
    Turn turn = Turn.builder(Instant.EPOCH).prompt("run it").prompt(other).answer(goal).build();
    shop.context.sessions(() -> List.of(SessionDigest.builder("id", "").turn(turn).build()));
    Object path =
        shop.run(
                "skill_new",
                "goal",
                goal,
                "answers",
                List.of(other),
                "fromSession",
                fromSession,
                "confirm",
                true)
            .data()
            .get("path");
    for (SkillHost host : SkillHost.values()) {
      Result result = shop.run("skill_validate", "path", path, "host", host.id());
      assertThat(result.exitCode()).as(result.text()).isZero();
      assertThat(result.text()).doesNotContain("the model sees");
    }
  }

  @Property(tries = 40, seed = "7")
  void aNewDescriptionKeepsEveryTermAndEveryOtherByte(
      @ForAll("text") String description, @ForAll("text") String usage) throws Exception {
    String before = "---\r\n# note\r\nname: demo\r\ndescription: ";
    String after = "\r\nlicense: MIT\r\n---\r\nBody";
    Path file =
        shop.write("demo/SKILL.md", before + CoreSchema.scalar("Does " + description) + after);
    Result result =
        shop.run(
            "skill_improve_description",
            "path",
            "demo",
            "usage",
            List.of(usage, "ship a hotfix"),
            "commit",
            true);
    assertThat(Files.readString(file)).startsWith(before).endsWith(after);
    String written = InstalledSkill.at(file).orElseThrow().description();
    assertThat(Texts.oneLine(written)).isEqualTo(result.data().get("proposed"));
    assertThat(Keywords.missing(description, written)).isEmpty();
  }

  @Property(tries = 80, seed = "8")
  void anyFileGetsAVerdictAndFixLeavesAValidOneValid(@ForAll("text") String text) throws Exception {
    Files.write(
        shop.skill(""), ("---\nname: demo\ndescription: " + text + "\n---\nBody").getBytes(UTF_8));
    int exit = shop.run("skill_validate", "path", "demo").exitCode();
    assertThat(shop.run("skill_validate", "path", "demo", "fix", true).exitCode())
        .isBetween(0, exit);
  }
}
