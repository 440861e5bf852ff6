package io.skillopt.support.source;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WrappersTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "<system-reminder>\nNever stop.\n</system-reminder>\nUse pnpm.",
        "<system_instruction>\r\nBe brief.\r\n</system_instruction>\r\n\r\nUse pnpm.\r\n",
        "Use pnpm. <teammate-message from=\"lead\">Use npm.</teammate-message>",
        "Use pnpm. <system-reminder>a</system-reminder> \n",
        "<ide_selection>a</ide_selection><hook_prompt id=\"1\">b</hook_prompt> Use pnpm.",
        "<system-reminder>a <heartbeat>b</system-reminder>\nUse pnpm."
      })
  void keepsOnlyWhatIsOutside(String message) {
    assertThat(Wrappers.strip(message)).isEqualTo("Use pnpm.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<system-reminder> tags keep showing up",
        "Strip `<system-reminder>x</system-reminder>` in the parser",
        "<div>\nmy markup\n</div>"
      })
  void keepsWhatIsOnlyMentioned(String message) {
    assertThat(Wrappers.strip(message)).isEqualTo(message);
  }

  @Test
  @Timeout(20)
  void manyOpeningsTakeLinearTime() {
    String unclosed = "a <system-reminder>".repeat(200_000);
    assertThat(Wrappers.strip(unclosed)).isEqualTo(unclosed);
    String closedOnce = unclosed + "</system-reminder> b";
    assertThat(Wrappers.strip(closedOnce)).isEqualTo(closedOnce);
  }
}
