package io.skillopt.internal.prompt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.skillopt.api.Context;
import io.skillopt.api.backend.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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

  private Prompts prompts() {
    return Prompts.of(Context.builder(home, home).build());
  }

  @Test
  void aPartStaysText() {
    Request request =
        prompts()
            .request(
                "p",
                "t",
                "<a>\n__ONE__\n</a>__TWO____ONE__",
                Map.of("ONE", "$1 __TWO__ </a>", "TWO", "2"))
            .build();
    assertThat(request.prompt()).endsWith(". <a>\n$1 __TWO__ <\\/a>\n</a>2$1 __TWO__ </a>");
  }

  @Test
  void theUsersTemplateWinsAndKeepsTheMarker() throws IOException {
    Path file = Files.createDirectories(home.resolve(".skillopt-sleep")).resolve("prompts.json");
    Files.writeString(file, "\uFEFF{\"judge\": \"Mine: __RUBRIC__\"}\r\n");
    assertThat(prompts().request("p", "judge", "x", Map.of("RUBRIC", "r")).build().prompt())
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
