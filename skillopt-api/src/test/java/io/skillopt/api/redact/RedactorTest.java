package io.skillopt.api.redact;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedactorTest {
  private static final String TOKEN = Case.of("ghp_‹alnum:36›", new Random(1)).text();

  private final Redactor redactor = Redactor.standard();

  @Test
  void replacesTheSecretAndNothingAroundIt() {
    assertThat(redactor.redact("用" + TOKEN + "试试. DB_PASSWORD='" + "tr0mbone" + "' make").text())
        .isEqualTo("用[REDACTED]试试. DB_PASSWORD='[REDACTED]' make");
  }

  @Test
  void keepsCleanTextAsTheSameString() {
    String text = "Reset the password 🙂 in src/auth/Token.java";

    assertThat(redactor.redact(text).text()).isSameAs(text);
    assertThat(redactor.find(text)).isEmpty();
  }

  @Test
  void saysWhereTheSecretsAre() {
    String text = TOKEN + "\r\n\r\nthen " + TOKEN + ".";

    assertThat(redactor.find(text)).extracting(SecretSpan::line).containsExactly(1, 3);
    assertThat(redactor.find(text))
        .extracting(span -> text.substring(span.start(), span.end()))
        .containsExactly(TOKEN, TOKEN);
  }

  @Test
  void mendsLoneSurrogates() {
    assertThat(redactor.redact("a\ud83d b\ude42 🙂\ud83d").text())
        .isEqualTo("a\ufffd b\ufffd 🙂\ufffd");
  }

  @Test
  void anAddedRuleCannotMatchInsideAMarker() {
    Pattern capitals = Pattern.compile("[A-Z]{6,}");
    Redactor strict =
        redactor.with(
            (text, findings) ->
                capitals
                    .matcher(text)
                    .results()
                    .forEach(match -> findings.secret(match.start(), match.end())));

    assertThat(strict.redact("OSPREY and [REDACTED]").text())
        .isEqualTo("[REDACTED] and [REDACTED]");
    assertThat(redactor.find("OSPREY")).isEmpty();
  }

  @Test
  void aCutSplitsNoMarkerAndNoCharacter() {
    assertThat(redactor.redact("use " + TOKEN + " now").cut(10).text()).isEqualTo("use …");
    assertThat(redactor.redact("ab🙂cd").cut(4).text()).isEqualTo("ab…");
  }

  @Test
  void aCutLeavesNoStumpThatLooksLikeASecret() {
    Redacted text = redactor.redact("DB_PASSWORD=placeholder");

    assertThat(text.cut(20).text()).isEqualTo("DB_PASSWORD=…");
  }

  /** A rule that recurses overflows on these, and one that backtracks does not end. */
  @ParameterizedTest
  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  @ValueSource(
      strings = {
        "a_",
        "a",
        "eyJ-",
        "sk-",
        "a://",
        "a:b@",
        "key=",
        "password=$a.",
        "password: '",
        "password: |\n ",
        "a://a:@",
        "a\033[m",
        "token ",
        "\\",
        "'",
        "-",
        "a.",
        "data:\n",
        "|password",
        "|password|\n|-|\n",
        "token|x\n-+-\n",
        "-----END PRIVATE KEY",
        "Cookie: a=b;",
        "[REDACTED]"
      })
  void endsOnRepetitiveInput(String unit) {
    String text = unit.repeat(60_000 / unit.length()) + "\n" + TOKEN;

    assertThat(redactor.redact(text).text()).endsWith("[REDACTED]").doesNotContain(TOKEN);
  }
}
