package io.skillopt.support.text;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** One pass over the syntax of a line of shell. {@link CommandList} says what the words run. */
final class ShellParser {
  private static final Pattern HARMLESS = Pattern.compile("[\\d-]|/dev/null");
  private static final String BLANKS = " \t\r\n";

  /**
   * A here-document whose text is still to come.
   *
   * @param indented whether its last line may be, as after {@code <<-}
   * @param quoted whether a backslash in it is only text
   */
  private record HereDocument(Draft reader, String end, boolean indented, boolean quoted) {}

  private final String text;
  private final CommandList commands;
  private final List<HereDocument> awaited = new ArrayList<>();
  private int at;

  private ShellParser(String text, CommandList commands) {
    this.text = text;
    this.commands = commands;
  }

  /** Adds the commands of a text that stands this deep in scripts and brackets. */
  static CommandList read(String text, CommandList commands, int depth, boolean plain) {
    new ShellParser(text, commands).list('\0', depth, plain);
    return commands;
  }

  private void list(char closer, int depth, boolean plain) {
    Draft draft = new Draft(plain);
    boolean inACase = false;
    boolean inAPattern = false;
    while (at < text.length()) {
      char c = text.charAt(at);
      if (inAPattern && "(|)".indexOf(c) >= 0) {
        inAPattern = c != ')';
        at++;
      } else if (c == closer && closer != 0) {
        at++;
        break;
      } else if (draft.isInATest() && "&|<>\n".indexOf(c) >= 0) {
        at++;
      } else if (draft.isInATest() && c == '(') {
        skipBrackets(depth);
      } else if (c == '#') {
        at = endOfLine();
      } else if (text.startsWith("\\\n", at)) {
        at += 2;
      } else if (c == '<' || c == '>' || text.startsWith("&>", at)) {
        redirection(draft, closer, depth);
      } else if (text.startsWith("()", at)) {
        at += 2; // A function is defined, not called.
        commands.doubtTheRest();
        draft = new Draft(false);
      } else if (c == '(') {
        commands.add(draft, ";", depth);
        draft = new Draft(false);
        brackets(depth);
      } else if (";&|)\n".indexOf(c) >= 0) {
        inAPattern |= inACase && (text.startsWith(";;", at) || text.startsWith(";&", at));
        String operator = operator();
        commands.add(draft, operator, depth);
        commands.close(operator);
        if (c == '\n') {
          hereDocuments(depth);
        }
        draft = new Draft(plain && !commands.lastEnd().startsWith("|"));
      } else if (BLANKS.indexOf(c) >= 0) {
        at++;
      } else {
        String word = word(closer, depth, draft.start < 0 && !inAPattern);
        boolean descriptor =
            word.length() == 1
                && Character.isDigit(c)
                && (text.startsWith(">", at) || text.startsWith("<", at));
        if (inAPattern) {
          inAPattern = !word.equals("esac");
        } else if (!descriptor) {
          draft.add(word);
        }
        if (draft.opensACase()) {
          commands.add(draft, ";", depth);
          draft = new Draft(false);
          inACase = true;
          inAPattern = true;
        }
      }
    }
    commands.add(draft, "", depth);
    if (commands.lastEnd().equals(";") && closer != 0) {
      commands.endLast("");
    }
  }

  private String operator() {
    for (String operator : List.of("&&", "||", "|&", "|", "&")) {
      if (text.startsWith(operator, at)) {
        at += operator.length();
        return operator.equals("|&") ? "|" : operator;
      }
    }
    at++;
    return ";";
  }

  /** Reads from an opening bracket to its match. Arithmetic holds no command. */
  private void brackets(int depth) {
    at++;
    if (text.startsWith("(", at)) {
      int end = at + 1;
      for (int open = 1; open > 0 && end < text.length(); end++) {
        open += text.charAt(end) == '(' ? 1 : text.charAt(end) == ')' ? -1 : 0;
      }
      if (end == text.length() || text.charAt(end) == ')') {
        at = end + 1;
        return;
      }
    }
    nested(')', depth);
  }

  /** Passes over brackets that hold a pattern or an array's values. */
  private void skipBrackets(int depth) {
    commands.ignoring(() -> brackets(depth));
  }

  private void nested(char closer, int depth) {
    if (depth < CommandList.DEEPEST) {
      list(closer, depth + 1, false);
    } else {
      at = text.length();
    }
  }

  private void redirection(Draft draft, char closer, int depth) {
    boolean hereString = text.startsWith("<<<", at);
    boolean hereDocument = text.startsWith("<<", at) && !hereString;
    boolean indented = text.startsWith("<<-", at);
    at++;
    while (at < text.length()
        && (hereDocument ? "<- \t" : "<>&| \t").indexOf(text.charAt(at)) >= 0) {
      at++;
    }
    int start = at;
    String target = word(closer, depth, false);
    draft.plain &= !hereDocument && !hereString && HARMLESS.matcher(target).matches();
    if (hereDocument) {
      awaited.add(new HereDocument(draft, target, indented, at - start != target.length()));
    } else if (hereString) {
      draft.input = target;
    }
  }

  private void hereDocuments(int depth) {
    for (HereDocument document : awaited) {
      int start = Math.min(at, text.length());
      int stop = text.length();
      boolean continued = false;
      while (at < stop) {
        String line = text.substring(at, endOfLine());
        String bare =
            (document.indented() ? line.replaceFirst("^\t+", "") : line).replace("\r", "");
        stop = !continued && bare.equals(document.end()) ? at : stop;
        continued = !document.quoted() && bare.replace("\\\\", "").endsWith("\\");
        at += line.length() + 1;
      }
      if (document.reader().runsItsInput) {
        commands.include(text.substring(start, stop), depth, false);
        commands.endLast(";");
      }
    }
    awaited.clear();
  }

  private int endOfLine() {
    int end = text.indexOf('\n', at);
    return end < 0 ? text.length() : end;
  }

  /** Brackets that touch a word belong to it, unless it is a keyword that leads a command. */
  private String word(char closer, int depth, boolean leads) {
    StringBuilder word = new StringBuilder();
    boolean quoted = false;
    boolean braced = false;
    while (at < text.length()) {
      char c = text.charAt(at);
      braced = (c == '$' && text.startsWith("{", at + 1)) || (braced && c != '}');
      if (c == '('
          && !quoted
          && !braced
          && !word.isEmpty()
          && !text.startsWith("()", at)
          && !(leads && Wrapping.isKeyword(word))) {
        skipBrackets(depth);
        word.append(Shell.HIDDEN);
        continue;
      }
      if (!quoted
          && !braced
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
        int before = commands.size();
        if (c == '$') {
          brackets(depth);
        } else {
          nested('`', depth);
        }
        if (commands.size() > before) {
          commands.endLast(
              "&&"); // It must not part the command that holds it from the ones before.
        }
        word.append(Shell.HIDDEN);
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
