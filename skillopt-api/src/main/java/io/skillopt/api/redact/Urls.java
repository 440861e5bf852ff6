package io.skillopt.api.redact;

import java.util.List;
import java.util.regex.Pattern;

/** Finds passwords before a host, and the secret part of a webhook's address. */
final class Urls {
  private static final int LONGEST = 320;

  /** After one of these, the path is the credential. */
  private static final List<String> SECRET_PATHS =
      List.of("hook", "infura.io", "alchemy.com", "quiknode.pro", "ifttt.com", "hc-ping.com");

  private static final String SCHEME = "abcdefghijklmnopqrstuvwxyz0123456789+-:";

  /** A name with a dot or a port, and then a path or the end of the address. */
  private static final Pattern HOST =
      Pattern.compile(
          "(?:localhost|[a-z0-9-]{2,63}+(?:\\.[a-z0-9-]{1,63}+){1,8}+|[\\w.-]{1,63}+(?=:\\d\\d))"
              + "(?::\\d{2,5}+)?+(?=[/?\"'\\s]|$)");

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
    while (end - start < LONGEST
        && Chars.isBare(Chars.at(text, end))
        && !text.startsWith("://", end)) {
      end++;
    }
    String url = text.substring(start, end);
    userInfo(scan, start);
    for (String sign : SECRET_PATHS) {
      if (url.contains(sign)) {
        secretPath(scan, url, url.indexOf(sign), start);
      }
    }
  }

  private static void userInfo(Scan scan, int start) {
    String text = scan.text();
    int colon =
        Chars.runEnd(text, start, LONGEST, c -> Chars.isBare(c) && !Chars.isOneOf(c, ":/["));
    int alone = text.substring(start, colon).lastIndexOf('@');
    if (alone >= 0) {
      scan.offer(Value.of(text, start, start + alone), Label.KEY, Link.SETTING);
    }
    int at = Chars.at(text, colon) == ':' ? beforeLikeliestHost(text, start, colon) : -1;
    if (at < 0 || isPortAndPath(text.substring(colon + 1, at))) {
      return;
    }
    scan.offer(Value.of(text, start, colon), Label.KEY, Link.SETTING);
    if (!text.startsWith("x-oauth-basic@", colon + 1)) {
      scan.offer(Value.of(text, colon + 1, at), Label.PASSWORD, Link.SETTING);
    }
  }

  /**
   * Returns the at sign that ends a password, or -1. A password may hold an unescaped {@code @} or
   * {@code /}, and so may a path. It is the first before a full host's name, or else the last.
   */
  private static int beforeLikeliestHost(String text, int start, int colon) {
    char opener = Chars.at(text, Chars.skipBack(text, start - "://".length(), SCHEME) - 1);
    int last = -1;
    for (int i = colon; i - start < LONGEST; i++) {
      char c = Chars.at(text, i);
      if (c <= ' ' || Chars.isForeign(c) || (c == opener && Chars.isQuote(c) && last >= 0)) {
        break;
      }
      if (c == '@'
          && HOST.matcher(text).region(i + 1, Math.min(text.length(), i + LONGEST)).lookingAt()) {
        return i;
      }
      last = c == '@' ? i : last;
    }
    return last;
  }

  /** In {@code localhost:3000/@vite}, the at sign is in the path. */
  private static boolean isPortAndPath(String between) {
    int end = Chars.skip(between, 0, "0123456789");
    if (end < 2 || end > 5 || !Chars.isOneOf(Chars.at(between, end), "/?#,;)\"'\\")) {
      return false;
    }
    String path = between.substring(end + 1);
    return path.length() < 3
        || Spelling.isWritten(between)
        || Spelling.isWord(Chars.lettersAt(path, 0));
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
    int start = Chars.runStart(text, at, 64, c -> Chars.isBare(c) && !Chars.isOneOf(c, ":/"));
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
