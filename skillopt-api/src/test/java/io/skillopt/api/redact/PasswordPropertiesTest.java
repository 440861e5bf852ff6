package io.skillopt.api.redact;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.function.UnaryOperator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;

/** Passwords of 8 to 32 characters, drawn evenly from all that are printable in ASCII. */
class PasswordPropertiesTest {
  /** Where a password stands, and how that syntax writes it. */
  @SuppressWarnings("ImmutableEnumChecker") // The encodings keep no state.
  enum Form {
    ENV("DB_HOST=db\nDB_PASSWORD=", "\nDB_NAME=shop"),
    ENV_IN_DOUBLE_QUOTES(
        "export DB_PASSWORD=\"", "\"", text -> text.replaceAll("[\"\\\\$`]", "\\\\$0")),
    ENV_IN_SINGLE_QUOTES("DB_PASSWORD='", "' ./migrate", text -> text.replace("'", "'\\''")),
    YAML("db:\n  password: ", "\n  port: 5432"),
    YAML_ON_THE_NEXT_LINE("db:\n  password:\n    ", "\n  port: 5432"),
    YAML_IN_DOUBLE_QUOTES("password: \"", "\" # rotate soon", Form::json),
    YAML_IN_SINGLE_QUOTES("password: '", "'\nport: 5432", text -> text.replace("'", "''")),
    JSON("{\"user\":\"app\",\"password\":\"", "\",\"port\":5432}", Form::json),
    JSON_IN_JSON("{\"body\":\"{\\\"password\\\": \\\"", "\\\"}\"}", text -> json(json(text))),
    JSON_IN_COLOUR("  \033[34;1m\"password\"\033[0m: \033[0;32m\"", "\"\033[0m,", Form::json),
    URL_AS_TYPED("DATABASE_URL=postgres://app:", "@db.internal:5432/shop"),
    URL_ENCODED("redis://app:", "@cache/0", text -> URLEncoder.encode(text, UTF_8)),
    CONNECTION_STRING("Server=db;User Id=sa;Password=", ";Encrypt=true", text -> text),
    CONNECTION_STRING_IN_QUOTES(
        "Server=db;Uid=sa;Pwd=\"", "\";", text -> text.replace("\"", "\"\""));

    private final String before;
    private final String after;
    private final UnaryOperator<String> encoding;

    /** A form that takes the password as it is, and has no place for a space. */
    Form(String before, String after) {
      this(before, after, text -> text.replace(" ", "~"));
    }

    Form(String before, String after, UnaryOperator<String> encoding) {
      this.before = before;
      this.after = after;
      this.encoding = encoding;
    }

    private static String json(String text) {
      return text.replaceAll("[\"\\\\]", "\\\\$0");
    }
  }

  /** A password is caught whole if the marker replaces all of it, and nothing else changes. */
  @Property(seed = "16", tries = 20_000)
  void allButOneInAThousandAreCaughtWhole(
      @ForAll("forms") Form form, @ForAll("passwords") String password) {
    String text = form.before + form.encoding.apply(password) + form.after;

    String redacted = Redactor.standard().redact(text).text();

    Statistics.label("caught whole")
        .collect(redacted.equals(form.before + Redactor.MARKER + form.after))
        .coverage(caught -> caught.check(true).percentage(share -> share >= 99.9));
  }

  @Provide
  Arbitrary<Form> forms() {
    return Arbitraries.randomValue(random -> Form.values()[random.nextInt(Form.values().length)]);
  }

  /** No syntax keeps the spaces around an unquoted value, so a password has none at its ends. */
  @Provide
  Arbitrary<String> passwords() {
    return Arbitraries.randomValue(
        random -> {
          char[] password = new char[random.nextInt(8, 33)];
          for (int i = 0; i < password.length; i++) {
            boolean end = i == 0 || i == password.length - 1;
            password[i] = (char) random.nextInt(end ? '!' : ' ', '~' + 1);
          }
          return new String(password);
        });
  }
}
