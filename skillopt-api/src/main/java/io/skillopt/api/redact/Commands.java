package io.skillopt.api.redact;

import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds passwords that commands, SQL and calls take by position or by a one-letter option. */
final class Commands {
  private static final int REACH = 200;

  /** The commands for which a letter means a password. */
  private static final Map<Character, List<String>> OPTIONS =
      Map.of(
          'p',
              List.of(
                  "sshpass", " login", "mongo", "mysql", "mariadb", "7z", "rar ", "cqlsh",
                  "influx"),
          'P', List.of("sqlcmd", "zip ", "bcp ", "mosquitto_", "ipmitool", "isql"),
          'a', List.of("redis-cli", "valkey-cli"),
          'w', List.of("ldap", "add-generic-password"),
          'k', List.of("openssl"),
          'N', List.of("ssh-keygen"),
          'b', List.of("htpasswd"));

  /** The last words of calls that take a user and a password. */
  static final Set<String> CALLS =
      Words.setOf("login auth authenticate credential credentials connect connection mysqli pdo");

  private Commands() {}

  /** Called after a dash that is not inside a word. */
  static void option(Scan scan, int start) {
    String text = scan.text();
    char letter = Chars.at(text, start);
    if (!Chars.isLetter(letter)) {
      return;
    }
    int end = Chars.wordEnd(text, start);
    if (text.startsWith("-user", end - 5) || text.startsWith("--auth", end - 6)) {
      userAndPassword(scan, end + 1);
    }
    if (!Chars.isSpace(Chars.at(text, start - 2))) {
      return;
    }
    boolean apart = Chars.at(text, start + 1) == ' ';
    int from = apart ? Chars.skipSpaces(text, start + 1) : start + 1;
    if (letter == 'u' || letter == 'U' || (letter == 'a' && apart)) {
      userAndPassword(scan, from);
    }
    List<String> commands = OPTIONS.get(letter);
    String command = commands == null ? "" : commandBefore(text, start, commands);
    if (command.isEmpty()) {
      if (apart && Chars.isOneOf(letter, "tkp")) {
        scan.offer(Value.read(text, from), Label.KEY, Link.NEARBY);
      }
      return;
    }
    Value value = Value.argument(text, from);
    if (command.equals("htpasswd")) {
      lastWord(scan, end);
    } else if (!value.text().startsWith("--") && !isPort(value.text())) {
      // After a space, MySQL takes a database and asks for the password.
      boolean prompts = apart && (command.equals("mysql") || command.equals("mariadb"));
      scan.offer(value, Label.PASSWORD, prompts ? Link.NEARBY : Link.SETTING);
    }
  }

  private static boolean isPort(String value) {
    return (value.length() <= 5 || value.contains(":")) && Words.of(value).isEmpty();
  }

  /** Returns which of these commands the option at this index belongs to, or empty text. */
  private static String commandBefore(String text, int option, List<String> commands) {
    int start = option;
    while (option - start < REACH && start > 0) {
      char c = text.charAt(start - 1);
      boolean continued =
          c == '\n' && Chars.at(text, Chars.skipBack(text, start - 1, "\r") - 1) == '\\';
      if ((Chars.isOneOf(c, "\n|;") && !continued) || text.startsWith("&&", start - 2)) {
        break;
      }
      start--;
    }
    String line = Chars.lower(text, start, option);
    for (String command : commands) {
      int found = line.lastIndexOf(command);
      boolean whole =
          found >= 0
              && (command.equals("zip ")
                  || command.startsWith(" ")
                  || !Chars.isWord(Chars.at(line, found - 1)));
      if (whole && !line.substring(found).contains(" ssh ")) {
        return command;
      }
    }
    return "";
  }

  /** {@code curl -u user:password} and {@code smbclient -U user%password}. */
  private static void userAndPassword(Scan scan, int from) {
    String text = scan.text();
    Value pair = Value.argument(text, from);
    Value password =
        pair.after(pair.text().contains(":") ? ':' : pair.text().contains(",") ? ',' : '%');
    if (pair.text().contains("://") || pair.text().length() == password.text().length()) {
      return;
    }
    boolean client =
        !commandBefore(text, from, List.of("curl", "http", "smbclient", "lftp")).isEmpty();
    scan.offer(password, Label.PASSWORD, client ? Link.SETTING : Link.NEARBY);
    if (client && pair.text().contains(":")) {
      scan.offer(Value.of(text, pair.start(), password.start() - 1), Label.KEY, Link.SETTING);
    } else if (client && Chars.at(text, pair.end()) == ':') {
      scan.offer(pair, Label.KEY, Link.SETTING);
    }
  }

  private static void lastWord(Scan scan, int from) {
    String text = scan.text();
    Value value = Value.read(text, Chars.skipSpaces(text, from));
    for (int words = 0; words < 4 && Chars.at(text, value.end()) == ' '; words++) {
      value = Value.read(text, value.end() + 1);
    }
    scan.offer(value, Label.PASSWORD, Link.STATEMENT);
  }

  /** Called at every bar, for {@code echo … | docker login --password-stdin} and its like. */
  static void piped(Scan scan, int bar) {
    String text = scan.text();
    int command = Chars.skipSpaces(text, bar + 1);
    if (!Chars.isLower(Chars.at(text, command))
        || !Chars.isOneOf(Chars.at(text, bar - 1), " \"'")) {
      return;
    }
    String reader = Chars.lower(text, command, command + 100);
    reader = reader.substring(0, (reader + "\n").indexOf('\n'));
    boolean reads =
        reader.contains("-stdin")
            || reader.contains("--with-token")
            || reader.contains("chpasswd")
            || text.startsWith("sudo -S", command);
    int from = Math.max(0, bar - REACH);
    int echo = reads ? text.substring(from, bar).lastIndexOf("echo ") : -1;
    if (echo >= 0) {
      int argument = from + echo + "echo ".length();
      Value value = Value.read(text, text.startsWith("-n ", argument) ? argument + 3 : argument);
      scan.offer(
          reader.contains("chpasswd") ? value.after(':') : value, Label.PASSWORD, Link.SETTING);
    }
  }

  /** {@code IDENTIFIED [WITH plugin] BY '…'}. */
  static void identifiedBy(Scan scan, int wordEnd) {
    String text = scan.text();
    String clause = Chars.lower(text, wordEnd, wordEnd + 48);
    int by = clause.indexOf(" by ");
    if (by == 0 || (by > 0 && clause.startsWith(" with "))) {
      Value value = Value.read(text, wordEnd + by + " by ".length());
      boolean sql = Chars.isUpper(text.charAt(wordEnd - 1));
      boolean statement = Chars.at(text, value.end() + (value.quoted() ? 1 : 0)) == ';';
      scan.offer(value, Label.PASSWORD, sql || statement ? Link.SETTING : Link.NEARBY);
    }
  }

  /** {@code tool login KEY}. */
  static void login(Scan scan, int wordEnd) {
    String text = scan.text();
    if (Chars.at(text, wordEnd) == ' ') {
      scan.offer(Value.read(text, wordEnd + 1), Label.PARAMETER, Link.SETTING);
    }
  }

  /** Called at every slash, for "ops / …", the way people write a user and a password. */
  static void afterUser(Scan scan, int slash) {
    String text = scan.text();
    if (Chars.at(text, slash + 1) == ' '
        && Chars.at(text, slash - 1) == ' '
        && Chars.isAlphanumeric(Chars.at(text, slash - 2))) {
      Value value = Value.read(text, slash + 2);
      if (Plausibility.hasSymbol(value.text()) && Chars.isAlphanumeric(value.text().charAt(0))) {
        scan.offer(value, Label.PASSWORD, Link.NEARBY);
      }
    }
  }

  /** PowerShell's way to wrap a password. */
  static void secureString(Scan scan, int start, int end) {
    String text = scan.text();
    if (text.startsWith("ConvertTo-SecureString ", start)) {
      int from = text.startsWith("-String ", end + 1) ? end + " -String ".length() : end + 1;
      scan.offer(Value.read(text, from), Label.PASSWORD, Link.ASSIGNMENT);
    }
  }

  /** {@code login("user", "…")} and {@code auth=("user", "…")}. */
  static void arguments(Scan scan, int nameEnd) {
    String text = scan.text();
    int open = Chars.skip(text, nameEnd, " =");
    if (Chars.at(text, open) != '(') {
      return;
    }
    for (int i = open; i - open < REACH && !Chars.isOneOf(Chars.at(text, i), ")\n"); i++) {
      if (text.charAt(i) == ','
          && Chars.isOneOf(Chars.at(text, Chars.skipSpaces(text, i + 1)), "\"'\\")) {
        Value value = Value.read(text, Chars.skipSpaces(text, i + 1));
        boolean last = Chars.at(text, Chars.skip(text, value.end(), "\\\"' ")) == ')';
        scan.offer(
            value,
            last ? Label.PASSWORD_PERHAPS : Label.PASSWORD,
            last ? Link.STATEMENT : Link.NEARBY);
      }
    }
  }
}
