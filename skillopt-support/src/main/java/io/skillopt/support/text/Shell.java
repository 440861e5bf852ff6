package io.skillopt.support.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds the simple commands in a line of shell, and runs nothing. Assignments, redirections,
 * comments and here-documents are left out. A substituted command comes before the one that holds
 * it, and leaves {@value #HIDDEN} in its place. Any text gives a result, in linear time.
 */
public final class Shell {
  /** Stands for what was taken out of a word. */
  public static final String HIDDEN = "…";

  private static final int DEEPEST = 20;
  private static final Pattern PLAIN =
      Pattern.compile("[^\\s'\"`\\\\;&|()<>#][^\\s'\"`\\\\;&|()<>]*");
  private static final Pattern ASSIGNMENT = Pattern.compile("(?s)[A-Za-z_]\\w*\\+?=.*");

  /** Words that only lead up to a command. */
  private static final Set<String> LEADS =
      Set.of(
          "!", "{", "}", "if", "then", "elif", "else", "fi", "while", "until", "do", "done", "esac",
          "time", "env", "sudo", "nohup", "exec", "timeout", "nice");

  private static final Set<String> NO_COMMANDS =
      Set.of("for", "case", "select", "function", "export", "local", "declare", "readonly");
  private static final Set<String> SHELLS = Set.of("sh", "bash", "zsh", "dash");

  private static final String BLANKS = " \t\r\n";

  /** The line that ends a here-document, which after {@code <<-} may be indented. */
  private record Ending(String word, boolean indented) {}

  private final String text;
  private final List<List<String>> commands = new ArrayList<>();
  private final List<Ending> awaitedEnds = new ArrayList<>();
  private int at;

  private Shell(String text) {
    this.text = text;
  }

  /** Returns each command's words, without their quotes. */
  public static List<List<String>> commands(String line) {
    return commands(line, 0);
  }

  private static List<List<String>> commands(String line, int depth) {
    Shell shell = new Shell(line);
    shell.list('\0', depth);
    return shell.commands;
  }

  /**
   * Returns the line that has these words, to read or to parse again. Patterns and variables in it
   * stay live, so it is not for running.
   */
  public static String line(List<String> words) {
    return words.stream()
        .map(word -> PLAIN.matcher(word).matches() ? word : quote(word))
        .collect(Collectors.joining(" "));
  }

  /** Returns a word so that a shell takes it as it is. */
  public static String quote(String word) {
    return word.matches("[\\w./:=,+@-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  /** Returns the name of a command's program, without its folder. */
  public static String program(List<String> words) {
    return words.get(0).substring(words.get(0).lastIndexOf('/') + 1);
  }

  private void list(char closer, int depth) {
    List<String> words = new ArrayList<>();
    while (at < text.length()) {
      char c = text.charAt(at);
      if (c == closer && closer != 0) {
        at++;
        break;
      }
      if (c == '#') {
        at = endOfLine();
      } else if (text.startsWith("\\\n", at)) {
        at += 2;
      } else if (c == '<' || c == '>' || text.startsWith("&>", at)) {
        redirection(closer, depth);
      } else if (";&|()\n".indexOf(c) >= 0) {
        boolean array = c == '(' && text.startsWith("=", at - 1);
        at++;
        add(words, depth);
        words = new ArrayList<>();
        if (c == '\n') {
          skipHereDocuments();
        } else if (c == '(') {
          int before = commands.size();
          nested(')', depth);
          if (array) {
            commands.subList(before, commands.size()).clear();
          }
        }
      } else if (BLANKS.indexOf(c) >= 0) {
        at++;
      } else {
        String word = word(closer, depth);
        boolean descriptor =
            word.length() == 1
                && Character.isDigit(c)
                && (text.startsWith(">", at) || text.startsWith("<", at));
        if (!descriptor) {
          words.add(word);
        }
      }
    }
    add(words, depth);
  }

  private void nested(char closer, int depth) {
    if (depth < DEEPEST) {
      list(closer, depth + 1);
    } else {
      at = text.length();
    }
  }

  private void add(List<String> all, int depth) {
    int start = 0;
    while (start < all.size()
        && (LEADS.contains(all.get(start))
            || ASSIGNMENT.matcher(all.get(start)).matches()
            || (start > 0
                && (all.get(start).matches("-.*|\\d.*") || all.get(start - 1).equals("-u"))))) {
      start++;
    }
    List<String> words = List.copyOf(all.subList(start, all.size()));
    if (words.isEmpty() || NO_COMMANDS.contains(words.get(0))) {
      return;
    }
    if (words.size() > 2
        && SHELLS.contains(program(words))
        && words.get(1).matches("-[a-z]*c")
        && depth < DEEPEST) {
      commands.addAll(commands(words.get(2), depth + 1));
    } else {
      commands.add(words);
    }
  }

  private void redirection(char closer, int depth) {
    boolean hereDocument = text.startsWith("<<", at) && !text.startsWith("<<<", at);
    boolean indented = text.startsWith("<<-", at);
    at++;
    while (at < text.length()
        && (hereDocument ? "<- \t" : "<>&| \t").indexOf(text.charAt(at)) >= 0) {
      at++;
    }
    String target = word(closer, depth);
    if (hereDocument) {
      awaitedEnds.add(new Ending(target, indented));
    }
  }

  private void skipHereDocuments() {
    for (Ending end : awaitedEnds) {
      boolean found = false;
      while (!found && at < text.length()) {
        int stop = endOfLine();
        while (end.indented() && text.startsWith("\t", at)) {
          at++;
        }
        found = text.substring(at, stop).replace("\r", "").equals(end.word());
        at = stop + 1;
      }
    }
    awaitedEnds.clear();
  }

  private int endOfLine() {
    int end = text.indexOf('\n', at);
    return end < 0 ? text.length() : end;
  }

  private String word(char closer, int depth) {
    StringBuilder word = new StringBuilder();
    boolean quoted = false;
    while (at < text.length()) {
      char c = text.charAt(at);
      if (!quoted
          && ((c == closer && closer != 0)
              || BLANKS.indexOf(c) >= 0
              || ";&|()<>".indexOf(c) >= 0)) {
        break;
      }
      at++;
      if (c == '\\' && at < text.length()) {
        char escaped = text.charAt(at++);
        word.append(quoted && "$`\"\\\n".indexOf(escaped) < 0 ? "\\" : "")
            .append(escaped == '\n' ? "" : escaped);
      } else if (c == '"') {
        quoted = !quoted;
      } else if (!quoted && (c == '\'' || (c == '$' && text.startsWith("'", at)))) {
        singleQuoted(word, c == '$');
      } else if (c == '`' || (c == '$' && text.startsWith("(", at))) {
        at += c == '$' ? 1 : 0;
        nested(c == '$' ? ')' : '`', depth);
        word.append(HIDDEN);
      } else {
        word.append(c);
      }
    }
    return word.toString();
  }

  private void singleQuoted(StringBuilder word, boolean escapes) {
    for (at += escapes ? 1 : 0; at < text.length() && text.charAt(at) != '\''; at++) {
      if (escapes && text.charAt(at) == '\\' && at + 1 < text.length()) {
        word.append(text.charAt(at++));
      }
      word.append(text.charAt(at));
    }
    at++;
  }
}
