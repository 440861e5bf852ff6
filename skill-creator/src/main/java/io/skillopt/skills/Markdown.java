package io.skillopt.skills;

import io.skillopt.support.FrontMatter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Cuts Markdown, or plain text that resembles it, into sections and blocks. */
final class Markdown {
  /** A heading, empty for the text before the first, and the lines under it. */
  record Section(String title, List<String> lines) {}

  enum Kind {
    PARAGRAPH,
    BULLET,
    NUMBERED,
    /** Code, a table or a quotation. */
    VERBATIM
  }

  /** A block's text on one line, and the lines that are kept as they are, without their indent. */
  record Block(Kind kind, String text, List<String> lines) {}

  private static final Pattern HEADING = Pattern.compile("(#{1,6}) +(.*?)(?: #+)?");
  private static final Pattern ITEM =
      Prose.pattern(
          " {0,3}(?:(?<bullet>[-*+] +|[•·] *)|[(（]?\\d{1,3}(?:[.)] +|[、）] *|[.)](?=\\p{IsHan}))|step \\d+[:.)] +|第[一二三四五六七八九十\\d]+步[：:，、 ]*|步骤 ?[一二三四五六七八九十\\d]+[：:、. ]+|[①-⑩] *)(?:\\[[ x]\\] +)?(?<text>\\S.*)");
  private static final Pattern NOT_CONTENT =
      Prose.pattern(
          "\\s*<!--.*-->|\\[!\\[.*",
          "[*_]*(?:last (?:updated|edited|reviewed|modified)|author|written by|作者|更新(?:时间|日期)|最后更新)[*_]*[:：].{0,60}");
  private static final Pattern VERBATIM = Pattern.compile("(?:\\s*[|>]|    |\\$ |!\\[).*");

  private Markdown() {}

  /**
   * Returns a text's lines, without front matter, comments and bylines, and with one style of
   * heading.
   */
  static List<String> lines(String text) {
    List<String> lines = new ArrayList<>();
    CodeFence fence = new CodeFence();
    String body =
        FrontMatter.body(
            text.replaceAll("\\uFEFF|\\e\\[[\\d;]*m", "")
                .replaceAll("\\r\\n?", "\n")
                .stripLeading());
    for (String raw :
        body.replaceAll("[\\p{Cc}\\u00A0\\u2028\\u2029&&[^\\n\\t]]", " ").split("\n", -1)) {
      String line = raw.stripTrailing();
      int previous = lines.size() - 1;
      if (fence.covers(line)) {
        lines.add(line);
      } else if (line.matches("={3,}|-{3,}|\\*{3,}")) {
        if (previous >= 0
            && lines.get(previous).matches("[\\p{L}].{0,80}")
            && !line.startsWith("*")) {
          lines.set(previous, (line.startsWith("=") ? "# " : "## ") + lines.get(previous));
        }
      } else if (!NOT_CONTENT.matcher(line).matches()) {
        lines.add(
            line.replaceFirst("^\t", "    ").replaceFirst("^(?=[一二三四五六七八九十]、.{1,20}$)", "## "));
      }
    }
    return lines;
  }

  /** Splits at the highest headings. The first section is what stands before them. */
  static List<Section> sections(List<String> lines) {
    CodeFence fence = new CodeFence();
    int[] levels = new int[lines.size()];
    for (int i = 0; i < levels.length; i++) {
      Matcher heading = HEADING.matcher(lines.get(i));
      levels[i] = !fence.covers(lines.get(i)) && heading.matches() ? heading.group(1).length() : 0;
    }
    int top = Arrays.stream(levels).filter(level -> level > 0).min().orElse(-1);
    List<Section> sections = new ArrayList<>();
    String title = "";
    int from = 0;
    for (int i = 0; i < levels.length; i++) {
      if (levels[i] == top) {
        sections.add(new Section(title, trimmed(lines.subList(from, i))));
        title = HEADING.matcher(lines.get(i)).replaceFirst("$2");
        from = i + 1;
      }
    }
    sections.add(new Section(title, trimmed(lines.subList(from, lines.size()))));
    return sections;
  }

  /** Returns the lines with each heading as bold text, so that they can stand inside a list. */
  static List<String> flattened(List<String> lines) {
    CodeFence fence = new CodeFence();
    return lines.stream()
        .map(
            line ->
                fence.covers(line) || !HEADING.matcher(line).matches()
                    ? line
                    : HEADING.matcher(line).replaceFirst("**$2**"))
        .toList();
  }

  static List<Block> blocks(List<String> lines) {
    List<Block> blocks = new ArrayList<>();
    Deque<String> rest = new ArrayDeque<>(flattened(lines));
    while (!rest.isEmpty()) {
      String line = rest.getFirst();
      Matcher item = ITEM.matcher(line);
      if (line.isBlank()) {
        rest.removeFirst();
      } else if (isFence(line)) {
        blocks.add(new Block(Kind.VERBATIM, "", dedented(code(rest))));
      } else if (item.matches() && ProseReader.numbered(line).size() == 1) {
        rest.removeFirst();
        Kind kind = item.group("bullet") == null ? Kind.NUMBERED : Kind.BULLET;
        blocks.add(
            new Block(kind, unwrapped(item.group("text"), rest), nested(rest, Prose.indent(line))));
      } else if (VERBATIM.matcher(line).matches()) {
        blocks.add(new Block(Kind.VERBATIM, "", verbatim(rest)));
      } else {
        rest.removeFirst();
        blocks.add(new Block(Kind.PARAGRAPH, unwrapped(line.strip(), rest), List.of()));
      }
    }
    return blocks;
  }

  /** Joins the lines into which a sentence was wrapped. A short line ends where it was meant to. */
  private static String unwrapped(String first, Deque<String> rest) {
    StringBuilder text = new StringBuilder(first);
    String last = first;
    while (!rest.isEmpty() && continues(last, rest.getFirst().strip())) {
      last = rest.removeFirst().strip();
      text.append(Prose.isChinese(last) ? "" : " ").append(last);
    }
    return text.toString();
  }

  private static boolean continues(String line, String next) {
    boolean full = line.length() >= 60 && !line.endsWith(":") && !Prose.isChinese(line);
    return (full || line.matches(".*[,，、]"))
        && !next.matches("|(?:[|>$]|```|~~~).*")
        && !ITEM.matcher(next).matches()
        && Part.label(next).isEmpty()
        && !(next.matches("[A-Z].*") && (Clauses.isOrder(next) || Clauses.isRule(next)));
  }

  private static List<String> nested(Deque<String> rest, int indent) {
    List<String> lines = new ArrayList<>();
    while (!rest.isEmpty()
        && (rest.getFirst().isBlank() || Prose.indent(rest.getFirst()) > indent + 1)) {
      lines.addAll(isFence(rest.getFirst()) ? code(rest) : List.of(rest.removeFirst()));
    }
    return dedented(trimmed(lines));
  }

  private static List<String> verbatim(Deque<String> rest) {
    List<String> lines = new ArrayList<>();
    while (!rest.isEmpty() && VERBATIM.matcher(rest.getFirst()).matches()) {
      lines.add(rest.removeFirst());
    }
    if (lines.get(0).strip().matches("[|>!].*")) {
      return dedented(lines);
    }
    return Stream.of(List.of("```"), dedented(lines), List.of("```"))
        .flatMap(List::stream)
        .toList();
  }

  private static boolean isFence(String line) {
    return new CodeFence().covers(line);
  }

  private static List<String> code(Deque<String> rest) {
    List<String> lines = new ArrayList<>();
    CodeFence fence = new CodeFence();
    do {
      fence.covers(rest.getFirst());
      lines.add(rest.removeFirst());
    } while (fence.isOpen() && !rest.isEmpty());
    if (fence.isOpen()) {
      lines.add(lines.get(0).replaceFirst("([`~]+).*", "$1"));
    }
    return lines;
  }

  private static List<String> dedented(List<String> lines) {
    int indent =
        lines.stream().filter(line -> !line.isBlank()).mapToInt(Prose::indent).min().orElse(0);
    return lines.stream().map(line -> line.isBlank() ? "" : line.substring(indent)).toList();
  }

  private static List<String> trimmed(List<String> lines) {
    int from = 0;
    int to = lines.size();
    while (from < to && lines.get(from).isBlank()) {
      from++;
    }
    while (to > from && lines.get(to - 1).isBlank()) {
      to--;
    }
    return lines.subList(from, to);
  }
}
