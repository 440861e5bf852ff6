package io.skillopt.internal.llm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.api.backend.Request;
import io.skillopt.internal.app.Host;
import io.skillopt.internal.app.Hosts;
import io.skillopt.support.AtomicFiles;
import io.skillopt.support.Json;
import io.skillopt.support.ReplyJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PromptsTest {
  @TempDir Path home;
  private final List<String> warnings = new ArrayList<>();

  private Prompts prompts() {
    try (Host host =
        Hosts.builder().home(home).workingDirectory(home).warnings(warnings::add).build()) {
      return host.wiring().prompts();
    }
  }

  @Test
  void aTemplateThatNoCallUsesIsNamed() throws IOException {
    AtomicFiles.write(home.resolve(".skillopt-sleep/prompts.json"), "{\"miner\": \"x\"}");
    prompts();
    assertThat(warnings)
        .singleElement()
        .asString()
        .contains("ignoring the template miner", "lessons");
  }

  @Test
  void aPartStaysText() throws IOException {
    AtomicFiles.write(
        home.resolve(".skillopt-sleep/prompts.json"),
        Json.compact(Map.of("judge", "<a>\n__ONE__\n</a>__TWO____ONE__")));
    Request request =
        prompts().request("p", "judge", Map.of("ONE", "$1 __TWO__ </a>", "TWO", "2")).build();
    assertThat(request.prompt()).endsWith(". <a>\n$1 __TWO__ <\\/a>\n</a>2$1 __TWO__ </a>");
  }

  @Test
  void theUsersTemplateWinsAndKeepsTheMarker() throws IOException {
    Path file = Files.createDirectories(home.resolve(".skillopt-sleep")).resolve("prompts.json");
    Files.writeString(file, "\uFEFF{\"judge\": \"Mine: __RUBRIC__\"}\r\n");
    assertThat(prompts().request("p", "judge", Map.of("RUBRIC", "r")).build().prompt())
        .startsWith("[skillopt] ")
        .endsWith(". Mine: r");
    Files.writeString(file, "{\n oops");
    assertThatThrownBy(this::prompts)
        .hasMessageContaining("prompts.json")
        .hasMessageContaining("line 2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{\"content\": \"a\"}, {\"content\": \"b\"}]",
        "{\"why\": \"x\", \"edits\": [{\"content\": \"a\"}, {\"content\": \"b\"}]}",
        "{\"rules\": [{\"content\": \"a\"}, {\"content\": \"b\"}]}",
        "See [1] and {this}:\n```json\n[{\"content\": \"a\",},\n{content: 'b'}]\n```\nDone [really].",
        "{\"edits\": [{\"content\": \"a\"}, {\"content\": \"b\"}, {\"content\": \"cut"
      })
  void objectsAreFoundHoweverTheyAreWrapped(String reply) {
    assertThat(ReplyJson.objects(reply))
        .extracting(object -> ReplyJson.text(object, "content"))
        .containsExactly("a", "b");
  }

  @Property(seed = "1", tries = 300)
  void anyReplyGivesOnlyObjects(
      @ForAll @Chars({'{', '}', '[', ']', '"', ':', ',', 'a', '1', '\\', '/'}) String reply) {
    assertThat(ReplyJson.objects(reply)).allMatch(object -> object.value() instanceof Map);
  }
}
