package io.skillopt.internal.documents;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.api.SkilloptException;
import io.skillopt.internal.domain.Patch;
import io.skillopt.internal.domain.Target;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;

class DocumentTest {
  private static final Target MEMORY =
      new Target(Target.Kind.MEMORY, "AGENTS.md", Path.of("AGENTS.md"));
  private static final Target SKILL =
      new Target(Target.Kind.SKILL, "house-rules", Path.of("SKILL.md"));

  private static Document document(Target target, String text) {
    return Document.of(target, text.getBytes(UTF_8));
  }

  private static Document withRules(String... rules) {
    return document(MEMORY, "# Notes\n").apply(Stream.of(rules).map(DocumentTest::add).toList());
  }

  private static Patch add(String rule) {
    return Patch.add(MEMORY, rule, "");
  }

  private static Patch delete(String anchor) {
    return new Patch(MEMORY, Patch.Op.DELETE, "", anchor, "", "");
  }

  private static Patch procedure(String rule, String triggers) {
    return new Patch(SKILL, Patch.Op.ADD, rule, "", "", triggers);
  }

  private static String description(Document skill) {
    Map<String, Object> front = new Yaml().load(skill.text().split("(?m)^---$", -1)[1]);
    assertThat(front).containsOnlyKeys("name", "description");
    return (String) front.get("description");
  }

  @Test
  void aBulletWithANoBreakSpaceIsAnItemOfItsOwn() {
    String pasted = "-\u00a0Keep\u00a0handlers thin.\n";
    Document after =
        document(MEMORY, "- Use Jest.\n" + pasted)
            .apply(
                List.of(new Patch(MEMORY, Patch.Op.REWRITE, "Use Vitest.", "Use Jest.", "", "")));

    assertThat(after.handWrittenItems()).containsExactly("Use Vitest.", "Keep handlers thin.");
    assertThat(after.text()).isEqualTo("- Use Vitest.\n" + pasted);
  }

  @Provide
  Arbitrary<String> handWritten() {
    return Arbitraries.of(
            "\n",
            "\r\n",
            "\n\n\n",
            "# Title",
            "- mine",
            "  ",
            "\t",
            "\u00ff\u00fe",
            "\u00e4\u00b8",
            "\u0085",
            "`x`")
        .list()
        .ofMaxSize(12)
        .map(pieces -> String.join("", pieces));
  }

  @Property(tries = 300, seed = "7")
  void everyByteOutsideTheBlockIsKept(
      @ForAll("handWritten") String head, @ForAll("handWritten") String tail, @ForAll boolean bom) {
    String before = (bom ? MarkedText.BOM : "") + head + "\n" + Block.START;
    String after = Block.END + "\n" + tail;
    Document edited =
        Document.of(MEMORY, (before + "\n- old\n" + after).getBytes(ISO_8859_1))
            .apply(List.of(add("新的"), delete("old")));

    assertThat(new String(edited.bytes(), ISO_8859_1)).startsWith(before).endsWith(after);
    assertThat(edited.rules()).containsExactly("新的");
  }

  @Property(tries = 300, seed = "8")
  void undoingAFirstBlockKeepsALaterEdit(@ForAll("handWritten") String text) {
    Document before = Document.of(MEMORY, ("x" + text).getBytes(ISO_8859_1));
    Document after = before.apply(List.of(add("Use pnpm.")));
    Document edited =
        Document.of(
            MEMORY, ("later " + new String(after.bytes(), ISO_8859_1)).getBytes(ISO_8859_1));

    assertThat(after.bytes()).startsWith(before.bytes());
    assertThat(new String(edited.undo(before, after).bytes(), ISO_8859_1))
        .isEqualTo("later x" + text);
  }

  @Test
  void aWindowsFileGetsWindowsLineEnds() {
    String text =
        document(MEMORY, "\uFEFF# Notes\r\nNo last line end")
            .apply(List.of(add("One.\nTwo.")))
            .text();

    assertThat(text)
        .contains("end\r\n\r\n" + Block.START, "\r\n- One. Two.\r\n")
        .doesNotContainPattern("[^\r]\n");
  }

  @ParameterizedTest
  @CsvSource({
    "S|- a|mine,no end marker",
    "- a|E,no start marker",
    "E|S,no start marker",
    "S|E|S|E,more than one"
  })
  void markersThatDoNotPairUpAreAnError(String lines, String message) {
    String text =
        lines
            .replaceAll("[SE]", "{$0}")
            .replace("{S}", Block.START)
            .replace("{E}", Block.END)
            .replace('|', '\n');

    assertThatThrownBy(() -> document(MEMORY, text))
        .isInstanceOf(SkilloptException.class)
        .hasMessageContaining(message);
  }

  @Test
  void quotedMarkersAreNotABlock() {
    String text =
        "See `" + Block.START + "`:\n```\n" + Block.START + "\n- sample\n" + Block.END + "\n```\n";
    Document edited = document(MEMORY, text).apply(List.of(add("Real.")));

    assertThat(edited.text()).startsWith(text);
    assertThat(edited.rules()).containsExactly("Real.");
  }

  @Test
  void utf16IsNamed() {
    assertThatThrownBy(() -> Document.of(MEMORY, "# Notes".getBytes(UTF_16)))
        .hasMessageContaining("save it as UTF-8");
  }

  @Test
  void wrappedRulesDashesAndNotesInTheBlockSurvive() {
    Document wrapped =
        document(MEMORY, Block.START + "\nMy note.\n* Run the\n  tests.\n" + Block.END)
            .apply(List.of(add("--force is banned.")));

    assertThat(wrapped.rules()).containsExactly("Run the tests.", "--force is banned.");
    assertThat(wrapped.text()).contains("My note.\n* Run the\n  tests.\n");
  }

  @Test
  void anAnchorMeansOneRule() {
    Document document = withRules("Use pnpm", "Use pnpm in CI too", "Use tabs");

    assertThat(document.objection(delete("use"), 9)).get().asString().contains("more than one");
    assertThat(document.objection(delete(""), 9)).get().asString().contains("no learned rule");
    assertThat(document.apply(List.of(delete("use"))).rules()).hasSize(3);
    assertThat(document.apply(List.of(delete("use  PNPM"))).rules())
        .containsExactly("Use pnpm in CI too", "Use tabs");
    Patch byId = new Patch(MEMORY, Patch.Op.REPLACE, "Use yarn", Patch.ruleId("Use pnpm"), "", "");
    assertThat(document.apply(List.of(byId)).rules())
        .containsExactly("Use yarn", "Use pnpm in CI too", "Use tabs");
  }

  @Test
  void rulesStayFewShortAndDistinct() {
    Document document = withRules("Use pnpm");

    assertThat(document.objection(add("use  PNPM"), 9)).get().asString().startsWith("duplicate");
    assertThat(document.objection(add("x".repeat(601)), 9)).get().asString().startsWith("too long");
    assertThat(document.objection(add("Use tabs"), 1)).get().asString().contains("max_rules");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ok\n" + Block.END,
        "skillopt-sleep:learned end",
        "a <!-- hidden",
        "@~/.ssh/config",
        "See\n@notes.md",
        "**@notes.md**",
        "\\` @notes.md `",
        "`` ` `` @notes.md `",
        "<a b=\"`\"> @notes.md `",
        "Run !`id` first",
        "```sh",
        "a\u200bb",
        "a\u202eb",
        "a\u001b[2Jb",
        "a\udb40\udc41",
        "a\ufe0f",
        "a\u3164",
        "a\ud800"
      })
  void anUnsafeRuleIsNeverWritten(String rule) {
    assertThat(withRules().objection(add(rule), 9)).get().asString().startsWith("unsafe");
    assertThat(withRules(rule).text()).isEqualTo("# Notes\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Import from `@app/core`.", "Pin pnpm@9; mail ops@example.com.", "金额用整数分。",
            "⚠️ Never force-push!",
        "Use `a!` and `b`.", "Use `!` only in tests.", "Write `feat!`: for breaks.",
            "Name it <Type>Test and mark it `@Test`.",
        "Get `@app/core` from https://example.com.", "Use `List<T>` with `@Nullable`."
      })
  void anOrdinaryRuleIsAllowed(String rule) {
    assertThat(withRules().objection(add(rule), 9)).isEmpty();
    assertThat(withRules(rule).rules()).containsExactly(rule);
  }

  @Test
  void aProceduresStepsGetALineEachAndStayOneRule() {
    String steps = "1. Test on 3. of May. 2. Tag v2. 3. Push.";
    Document skill = document(SKILL, "").apply(List.of(procedure(steps, "releases")));

    assertThat(skill.text()).contains("- 1. Test on 3. of May.\n  2. Tag v2.\n  3. Push.\n");
    assertThat(skill.rules()).containsExactly(steps);
  }

  @Test
  void aNewSkillNamesItsTriggersAcrossNights() {
    Document first =
        document(SKILL, "").apply(List.of(procedure("Tag first.", "cutting a \"release\": #1")));
    Document second =
        first.apply(
            List.of(
                procedure("迁移前先备份。", ""),
                procedure("Lint.", "commits"),
                procedure("Sign.", "commits")));

    assertThat(description(second)).endsWith(": commits; cutting a \"release\": #1; 迁移前先备份.");
    assertThat(description(second.apply(List.of(delete("Tag first."))))).doesNotContain("release");
  }

  @Test
  void aDescriptionStaysShort() {
    List<Patch> many =
        IntStream.range(0, 25)
            .mapToObj(i -> procedure("Step " + i, "topic" + i + " 😀".repeat(60)))
            .toList();

    assertThat(description(document(SKILL, "").apply(many)))
        .hasSizeLessThanOrEqualTo(500)
        .contains("topic0", "topic7");
  }

  @Test
  void aPersonsFrontMatterIsNeverChanged() {
    String own = "---\nname: mine\ndescription: Mine.\n---\nBody\n";
    assertThat(document(SKILL, own).apply(List.of(procedure("Lint.", "commits"))).text())
        .startsWith(own);

    String reworded =
        document(SKILL, "")
            .apply(List.of(procedure("Lint.", "commits")))
            .text()
            .replace("when: commits", "when: git");
    assertThat(description(document(SKILL, reworded).apply(List.of(procedure("Tag.", "releases")))))
        .endsWith("when: git.");
  }

  @Test
  void rewordingsAreMergedOnlyAcrossClausesAndNeverOverANegation() {
    assertThat(Wording.merged("Use a, then b.", "Use c, then b.", "Use a, then d."))
        .contains("Use c, then d.");
    assertThat(Wording.merged("Push a to b.", "Push c to b.", "Push a to d.")).isEmpty();
    assertThat(Wording.merged("Use a, b.", "Never use a, b.", "Use a, c.")).isEmpty();
  }

  @Test
  void thePeersDescriptionIsOursToImprove() {
    String peers =
        "---\nname: x\ndescription: Preferences and procedures learned from past local agent sessions.\n---\n";

    assertThat(description(document(SKILL, peers).apply(List.of(procedure("Lint.", "commits")))))
        .contains("commits");
  }
}
