package io.skillopt.support.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** One pass over a line of shell, for {@link Shell#parse}. */
final class ShellParser {
  private static final int DEEPEST = 20;

  /** A runner's words are repeated for each command of its script, so they must be few. */
  private static final int LONGEST_RUNNER = 40;

  private static final Pattern HARMLESS = Pattern.compile("[\\d-]|/dev/null");
  private static final String BLANKS = " \t\r\n";

  /** A command that is being read. */
  private static final class Draft {
    final List<String> words = new ArrayList<>();

    /** Where the first word that is no keyword stands, or -1. */
    int start = -1;

    boolean plain;
    boolean runsItsInput;
    String input = "";

    Draft(boolean plain) {
      this.plain = plain;
    }

    void add(String word) {
      start = start < 0 && !Wrapping.isKeyword(word) ? words.size() : start;
      words.add(word);
    }

    /** Returns whether it is all of {@code case WORD in}. */
    boolean opensACase() {
      return start >= 0 && words.size() == start + 3 && words.get(start).equals("case");
    }

    /** Returns whether it is within {@code [[ ]]}, where operators only compare. */
    boolean isInATest() {
      return start >= 0
          && words.get(start).equals("[[")
          && !words.get(words.size() - 1).equals("]]");
    }
  }

  /**
   * A here-document whose text is still to come.
   *
   * @param indented whether its last line may be, as after {@code <<-}
   * @param quoted whether a backslash in it is only text
   */
  private record HereDocument(Draft reader, String end, boolean indented, boolean quoted) {}

  private final String text;
  private final List<Command> commands = new ArrayList<>();
  private final List<HereDocument> awaited = new ArrayList<>();
  private int at;

  /** Whether a block has been opened or a variable set, which bears on all that follows. */
  private boolean unsure;

  private boolean inARunner;

  private ShellParser(String text) {
    this.text = text;
  }

  static List<Command> parse(String line) {
    ShellParser shell = new ShellParser(line);
    shell.list('\0', 0, true);
    if (shell.lastEnd().isEmpty()) {
      shell.endLast(";");
    }
    return shell.commands;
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
        unsure = true;
        draft = new Draft(false);
      } else if (c == '(') {
        add(draft, ";", depth);
        draft = new Draft(false);
        brackets(depth);
      } else if (";&|)\n".indexOf(c) >= 0) {
        inAPattern |= inACase && (text.startsWith(";;", at) || text.startsWith(";&", at));
        String operator = operator();
        add(draft, operator, depth);
        if (lastEnd().isEmpty()) {
          endLast(operator);
        }
        if (c == '\n') {
          hereDocuments(depth);
        }
        draft = new Draft(plain && !lastEnd().startsWith("|"));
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
          add(draft, ";", depth);
          draft = new Draft(false);
          inACase = true;
          inAPattern = true;
        }
      }
    }
    add(draft, "", depth);
    if (lastEnd().equals(";") && closer != 0) {
      endLast("");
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

  /** Returns the operator after the last command, or empty text if that is yet to be read. */
  private String lastEnd() {
    return commands.isEmpty() ? ";" : commands.get(commands.size() - 1).end();
  }

  private void endLast(String operator) {
    if (!commands.isEmpty()) {
      Command last = commands.remove(commands.size() - 1);
      commands.add(new Command(last.words(), operator, last.plain()));
    }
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
    int before = commands.size();
    String end = lastEnd();
    brackets(depth);
    commands.subList(before, commands.size()).clear();
    endLast(end);
  }

  private void nested(char closer, int depth) {
    if (depth < DEEPEST) {
      list(closer, depth + 1, false);
    } else {
      at = text.length();
    }
  }

  private void add(Draft draft, String end, int depth) {
    if (draft.words.isEmpty()) {
      return;
    }
    List<String> words = Wrapping.unwrapped(draft.words);
    unsure |= words.isEmpty() || Wrapping.opensABlock(draft.words);
    if (words.isEmpty()) {
      if (lastEnd().equals("&&")) {
        endLast(end);
      }
      return;
    }
    boolean plain = draft.plain && !unsure && words.size() == draft.words.size();
    Optional<String> script = Wrapping.script(words).filter(any -> depth < DEEPEST);
    draft.runsItsInput = script.isEmpty() && Wrapping.runsItsInput(words) && depth < DEEPEST;
    if (script.isPresent() || (draft.runsItsInput && !draft.input.isEmpty())) {
      include(script.orElse(draft.input), depth, plain && end.isEmpty());
      if (!lastEnd().equals("&")) {
        endLast(end);
      }
    } else if (depth < DEEPEST && includeRunners(words, depth)) {
      endLast(end);
    } else {
      commands.add(new Command(words, end, plain));
    }
  }

  /**
   * Adds each command of a script that is given to a runner, as if that ran it alone: {@code ssh
   * box 'a; b'} is {@code ssh box a; ssh box b}. Returns whether there was any.
   */
  private boolean includeRunners(List<String> words, int depth) {
    Runners.Script script =
        words.size() > LONGEST_RUNNER || inARunner ? null : Runners.script(words).orElse(null);
    if (script == null) {
      return false;
    }
    ShellParser inner = new ShellParser(script.text());
    inner.inARunner = true;
    inner.list('\0', depth + 1, false);
    for (Command command : inner.commands) {
      commands.add(new Command(script.around(command.words()), command.end(), false));
    }
    return !inner.commands.isEmpty();
  }

  private void include(String script, int depth, boolean plain) {
    ShellParser inner = new ShellParser(script);
    inner.inARunner = inARunner;
    inner.list('\0', depth + 1, plain);
    commands.addAll(inner.commands);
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
        include(text.substring(start, stop), depth, false);
        endLast(";");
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
          endLast("&&"); // It must not part the command that holds it from the ones before.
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
