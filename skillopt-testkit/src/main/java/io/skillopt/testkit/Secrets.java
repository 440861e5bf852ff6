package io.skillopt.testkit;

import java.util.List;
import java.util.UUID;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Tuple;

/** Generators of made-up credentials, the texts they turn up in, and harmless look-alikes. */
public final class Secrets {
  private static final String LOWER = "abcdefghijklmnopqrstuvwxyz";
  private static final String UPPER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  private static final String DIGITS = "0123456789";
  private static final String HEX = DIGITS + "abcdef";
  private static final String ALPHANUMERIC = LOWER + UPPER + DIGITS;
  private static final String DASHES = "-----";

  /** Where a token may stand, at the @@. */
  private static final List<String> PLACES =
      List.of(
          "@@",
          "Why does @@ give me a 403?",
          "用这个@@再试一次",
          "（@@）",
          "`@@`",
          "**@@**",
          "x=@@;y=2",
          "{\"args\":[\"@@\"]}",
          "{\"log\":\"first\\n@@\\nlast\"}",
          "<item>@@</item>",
          "https://example.com/hook?v=@@&n=1",
          "\u001b[32m@@\u001b[0m",
          "| ci | @@ |",
          "It was @@.");

  /** Where only the words around a password give it away. */
  private static final List<String> LABELS =
      List.of(
          "MAIL_PASSWORD=@@",
          "db:\n  password: @@\n  port: 5432",
          "db:\n  password:\n    @@\n  port: 5432",
          "\u001b[1mpassword\u001b[0m: \u001b[32m@@\u001b[0m",
          "Server=db;Password=@@;Encrypt=true",
          "<password>@@</password>",
          "{\"body\":\"{\\\"userPassword\\\":\\\"@@\\\"}\"}",
          "val password: String = \"@@\"",
          "amqp://worker:@@@queue.example.com/jobs",
          "backup --password @@ --all",
          "sshpass -p @@ ssh ops@example.com",
          "CREATE USER app IDENTIFIED BY '@@';",
          "ENV ADMIN_PASSWORD @@",
          "- name: DB_PASSWORD\n  value: @@",
          "machine example.com login ops password @@",
          "The password for staging is @@, I think.",
          "测试环境的密码：@@，别外传");

  private Secrets() {}

  /** Returns strings of this length whose characters are drawn evenly, as a service draws them. */
  public static Arbitrary<String> drawn(String alphabet, int length) {
    return Arbitraries.randomValue(
        random -> {
          StringBuilder drawn = new StringBuilder();
          random.ints(length, 0, alphabet.length()).forEach(i -> drawn.append(alphabet.charAt(i)));
          return drawn.toString();
        });
  }

  /** Returns credentials that the built-in rules know by their shape. */
  public static Arbitrary<String> tokens() {
    return Arbitraries.oneOf(
        prefixed("ghp_", ALPHANUMERIC, 36),
        prefixed("sk-ant-api03-", ALPHANUMERIC + "-_", 95),
        prefixed("sk-", HEX, 32),
        prefixed("AKIA", UPPER + "234567", 16),
        prefixed("AIza", ALPHANUMERIC + "-_", 35),
        prefixed("glpat-", ALPHANUMERIC, 20),
        prefixed("sk_live_", ALPHANUMERIC, 24),
        prefixed("qzv_key_", ALPHANUMERIC, 48),
        prefixed("eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.", ALPHANUMERIC, 43));
  }

  /** Returns these secrets in prose, code and markup with no label, amid other text. */
  public static Arbitrary<PlantedSecret> planted(Arbitrary<String> secrets) {
    return amidText(placed(PLACES, secrets));
  }

  /** Returns tokens anywhere, passwords by their labels, and private keys whole or cut off. */
  public static Arbitrary<PlantedSecret> planted() {
    Arbitrary<String> passwords =
        Combinators.combine(drawn(LOWER, 5), drawn(DIGITS, 2), drawn("!#^~", 1), drawn(UPPER, 4))
            .as((lower, digits, symbol, upper) -> lower + digits + symbol + upper);
    String header = DASHES + "BEGIN PRIVATE KEY" + DASHES + "\n";
    String footer = "\n" + DASHES + "END PRIVATE KEY" + DASHES;
    Arbitrary<String> keys =
        drawn(ALPHANUMERIC + "+/", 64)
            .list()
            .ofMinSize(1)
            .ofMaxSize(5)
            .map(lines -> String.join("\n", lines));
    return Arbitraries.oneOf(
        planted(tokens()),
        amidText(placed(LABELS, passwords)),
        amidText(placed(List.of(header + "@@" + footer, header + "@@", "@@" + footer), keys)));
  }

  /** Returns lines of ordinary work, many of which look like secrets. */
  public static Arbitrary<String> cleanTexts() {
    Arbitrary<String> line =
        Arbitraries.oneOf(
            Arbitraries.of(
                "Reset the password from the settings page.",
                "请先检查令牌是否过期。",
                "mvn -q verify -pl core && git push",
                "password = read_password(prompt)",
                "API_TOKEN=${API_TOKEN}",
                "src/auth/TokenStore.kt",
                "\"max_tokens\": 2048",
                "Authorization: Bearer <token>",
                "apiKey: string;",
                "mkdir -p build/out"),
            prefixed("Fixed in ", HEX, 40),
            prefixed("Close ticket T", DIGITS, 8),
            prefixed("Reply with code", DIGITS, 8),
            prefixed("tool call toolu_", ALPHANUMERIC, 24),
            Arbitraries.randomValue(
                random -> "session " + new UUID(random.nextLong(), random.nextLong())));
    return line.list().ofMaxSize(4).map(lines -> String.join("\n", lines));
  }

  /** Returns jumbles of labels, quotes, markers, secrets and broken characters. */
  static Arbitrary<String> jumbles(Arbitrary<String> secrets) {
    Arbitrary<String> syntax =
        Arbitraries.of(
            "password",
            "token",
            "API_KEY",
            "key",
            "Bearer ",
            "密码",
            "是",
            " is ",
            " as the ",
            "=",
            ":",
            ": ",
            " ",
            "\n",
            "\\n",
            "\"",
            "'",
            "\\\"",
            "\\",
            "@",
            "://",
            "/",
            ".",
            ",",
            ";",
            "-",
            "--",
            "(",
            ")",
            "<",
            ">",
            "|",
            "[REDACTED]",
            "[",
            "]",
            "…",
            "\ud83d",
            "\ude42",
            "mysql -p",
            "curl -u ",
            "Cookie: ",
            "a",
            "value",
            "%",
            "$",
            "data:\n",
            "\n  ",
            "\u001b[0m",
            DASHES + "BEGIN PRIVATE KEY",
            DASHES + "END PRIVATE KEY");
    return Arbitraries.frequencyOf(
            Tuple.of(12, syntax),
            Tuple.of(1, secrets),
            Tuple.of(1, drawn(ALPHANUMERIC, 9)),
            Tuple.of(1, drawn(ALPHANUMERIC, 24)))
        .list()
        .ofMaxSize(24)
        .map(pieces -> String.join("", pieces));
  }

  private static Arbitrary<String> prefixed(String prefix, String alphabet, int length) {
    return drawn(alphabet, length).map(rest -> prefix + rest);
  }

  private static Arbitrary<PlantedSecret> placed(List<String> places, Arbitrary<String> secrets) {
    return Combinators.combine(Arbitraries.of(places), secrets)
        .as(
            (place, secret) -> {
              int at = place.indexOf("@@");
              return PlantedSecret.of(place.substring(0, at), secret, place.substring(at + 2));
            });
  }

  private static Arbitrary<PlantedSecret> amidText(Arbitrary<PlantedSecret> planted) {
    return Combinators.combine(cleanTexts(), planted, cleanTexts())
        .as(
            (before, one, after) ->
                one.between(
                    before.isEmpty() ? "" : before + "\n", after.isEmpty() ? "" : "\n" + after));
  }
}
