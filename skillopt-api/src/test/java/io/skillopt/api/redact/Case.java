package io.skillopt.api.redact;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A text with one secret in it, or none. The format of the files is at the top of secrets.txt. */
record Case(String template, String text, @Nullable String secret, String expected) {
  private static final Pattern SLOT = Pattern.compile("‹(\\w+)(?::(\\d+))?›");
  private static final String LOWER = "abcdefghijklmnopqrstuvwxyz";
  private static final String UPPER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  private static final String DIGITS = "0123456789";
  private static final String ALNUM = LOWER + UPPER + DIGITS;
  private static final Map<String, String> ALPHABETS =
      Map.of(
          "alnum",
          ALNUM,
          "b32",
          UPPER + "234567",
          "b64",
          ALNUM + "+/",
          "digit",
          DIGITS,
          "hex",
          DIGITS + "abcdef",
          "HEX",
          DIGITS + "ABCDEF",
          "lower",
          LOWER + DIGITS,
          "upper",
          UPPER + DIGITS,
          "url",
          ALNUM + "-_");

  /** Returns each line of a file, drawn this many times. */
  static List<Case> load(String file, int draws) throws IOException {
    Random random = new Random(1);
    try (InputStream in = Case.class.getResourceAsStream(file)) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.startsWith("# "))
          .flatMap(line -> Stream.generate(() -> of(line, random)).limit(draws))
          .toList();
    }
  }

  static Case of(String template, Random random) {
    String text =
        SLOT.matcher(template)
            .replaceAll(
                slot -> Matcher.quoteReplacement(fill(slot.group(1), slot.group(2), random)))
            .replace('⏎', '\n')
            .replace('␛', '\033');
    String secret =
        text.contains("«") ? text.substring(text.indexOf('«') + 1, text.indexOf('»')) : null;
    return new Case(
        template, text.replaceAll("[«»]", ""), secret, text.replaceAll("«[^»]*»", Redactor.MARKER));
  }

  private static String fill(String name, String length, Random random) {
    return switch (name) {
      case "uuid" -> new UUID(random.nextLong(), random.nextLong()).toString();
      case "dashes" -> "-----";
      case "pw" -> draw(ALNUM, 6, random) + draw("!@#$%^&*", 1, random) + draw(ALNUM, 7, random);
      default -> draw(ALPHABETS.get(name), Integer.parseInt(length), random);
    };
  }

  private static String draw(String alphabet, int length, Random random) {
    StringBuilder drawn = new StringBuilder();
    random.ints(length, 0, alphabet.length()).forEach(i -> drawn.append(alphabet.charAt(i)));
    return drawn.toString();
  }

  /** Returns whether 8 characters in a row of the secret are left, or harmless text is changed. */
  boolean isMishandled() {
    String output = Redactor.standard().redact(text).text();
    if (secret == null) {
      return !output.equals(text);
    }
    int length = Math.min(8, secret.length());
    return IntStream.rangeClosed(0, secret.length() - length)
        .anyMatch(i -> output.contains(secret.substring(i, i + length)));
  }
}
