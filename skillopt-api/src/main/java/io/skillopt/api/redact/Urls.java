package io.skillopt.api.redact;

import java.util.List;

/** Finds passwords before a host, and the secret part of a webhook's address. */
final class Urls {
  private static final int LONGEST = 320;

  /** After one of these, the path is the credential. */
  private static final List<String> SECRET_PATHS =
      List.of("hook", "infura.io", "alchemy.com", "quiknode.pro", "ifttt.com", "hc-ping.com");

  private Urls() {}

  /** Called at every colon. */
  static void afterScheme(Scan scan, int colon) {
    String text = scan.text();
    if (text.startsWith("//", colon + 1)) {
      url(scan, colon + 3);
    } else if (text.startsWith("\\/\\/", colon + 1)) {
      url(scan, colon + 5);
    } else if (text.startsWith("5432:", colon + 1) && !Chars.isDigit(Chars.at(text, colon + 6))) {
      // A line of .pgpass: host:port:database:user:password.
      scan.offer(Value.read(text, colon + 6).after(':').after(':'), Label.PASSWORD, Link.SETTING);
    }
  }

  private static void url(Scan scan, int start) {
    String text = scan.text();
    int end = start;
    while (end - start < LONGEST && isInUrl(Chars.at(text, end)) && !text.startsWith("://", end)) {
      end++;
    }
    String url = text.substring(start, end);
    userInfo(scan, url, start);
    for (String sign : SECRET_PATHS) {
      if (url.contains(sign)) {
        secretPath(scan, url, url.indexOf(sign), start);
      }
    }
  }

  private static boolean isInUrl(char c) {
    return c > ' ' && !Chars.isQuote(c) && !Chars.isForeign(c);
  }

  private static void userInfo(Scan scan, String url, int start) {
    int at = url.indexOf('@');
    if (at < 0) {
      return;
    }
    // A password may hold an unescaped @ or /, so the host is what follows the last @ before a
    // path.
    int path = url.indexOf('/', at);
    at = url.lastIndexOf('@', path < 0 ? url.length() : path);
    int colon = url.indexOf(':');
    int slash = url.indexOf('/');
    if (colon < 0 || colon > at) {
      if (slash < 0 || slash > at) {
        scan.offer(Value.of(scan.text(), start, start + at), Label.KEY, Link.SETTING);
      }
      return;
    }
    boolean port =
        slash > colon && slash < at && Chars.hasOnly(url.substring(colon + 1, slash), Chars.DIGIT);
    if (!port && (slash < 0 || slash > colon)) {
      scan.offer(Value.of(scan.text(), start, start + colon), Label.KEY, Link.SETTING);
      if (!url.startsWith("x-oauth-basic@", colon + 1)) {
        scan.offer(
            Value.of(scan.text(), start + colon + 1, start + at), Label.PASSWORD, Link.SETTING);
      }
    }
  }

  private static void secretPath(Scan scan, String url, int sign, int start) {
    int from = url.indexOf('/', sign);
    while (from >= 0) {
      int end = Chars.wordEnd(url, from + 1);
      String segment = url.substring(from + 1, end);
      if (segment.length() >= 16
          && Randomness.looksRandom(segment)
          && !LookAlikes.isMasked(segment)
          && !LookAlikes.isIdentifier(segment)) {
        scan.mark(start + from + 1, start + end);
      }
      from = url.indexOf('/', end);
    }
  }

  /** Called at every at sign, for {@code user:password@host} without a scheme. */
  static void beforeHost(Scan scan, int at) {
    String text = scan.text();
    int start = at;
    while (at - start < 64
        && isInUrl(Chars.at(text, start - 1))
        && !Chars.isOneOf(text.charAt(start - 1), ":/")) {
      start--;
    }
    String user = Chars.wordBefore(text, start - 1);
    if (user.isEmpty()
        || !Chars.isLetter(Chars.at(text, at + 1))
        || text.startsWith("sha", at + 1)
        || user.equals("mailto")) {
      return;
    }
    boolean colon = Chars.at(text, start - 1) == ':';
    boolean database =
        colon ? text.startsWith("tcp(", at + 1) : isOracleLogin(text, start - 1 - user.length());
    if (colon || database) {
      scan.offer(Value.of(text, start, at), Label.PASSWORD, database ? Link.SETTING : Link.NEARBY);
    }
  }

  private static boolean isOracleLogin(String text, int user) {
    String before = Chars.lower(text, user - 16, user);
    return before.contains("sqlplus") || before.endsWith("thin:");
  }
}
