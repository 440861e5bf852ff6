package io.skillopt.skills;

import io.skillopt.support.FrontMatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The lines of Markdown, or of plain text that resembles it. */
final class Markdown {
  static final Pattern HEADING = Pattern.compile("(?<level>#{1,6}) +(?<text>.*?)(?: #+)?");
  static final Pattern ITEM =
      Texts.pattern(
          "[ \\t]*+(?:(?<bullet>[-*+] +|[•·] *)|[(（]?\\d{1,3}(?:[.)] +|[、）] *|[.)](?=\\p{IsHan}))|step \\d+[:.)] +|第[一二三四五六七八九十\\d]+步[：:，、 ]*|步骤 ?[一二三四五六七八九十\\d]+[：:、. ]+|[①-⑩] *)(?:\\[[ x]\\] +)?(?<text>\\S.*)");

  /** A heading, code, a table, a quotation or a picture. */
  private static final Pattern MARKUP = Pattern.compile("#{1,6} |\\s*(?:[|>]|```|~~~|\\$ |!\\[)");

  private static final Pattern TOML_HEADER = Pattern.compile("(?s)\\+{3}\n.*?\n\\+{3}\n");
  private static final Pattern NOT_CONTENT =
      Texts.pattern(
          "\\[!\\[.*",
          "[*_]*(?:last (?:updated|edited|reviewed|modified)|author|written by|作者|更新(?:时间|日期)|最后更新)[*_]*[:：].{0,60}");

  private Markdown() {}

  /**
   * Returns a text's lines without front matter, comments and bylines, with one style of heading,
   * and with its last code block closed.
   */
  static List<String> lines(String text) {
    List<String> lines = new ArrayList<>();
    CodeFence fence = new CodeFence();
    String plain = text.replaceAll("\\uFEFF|\\e\\[[\\d;]*m", "").replaceAll("\\r\\n?", "\n");
    String body =
        Texts.without(TOML_HEADER, FrontMatter.body(plain.stripLeading()))
            .replaceAll("[\\p{Cc}\\u00A0\\u2028\\u2029&&[^\\n\\t]]", " ");
    int lastCommentEnd = body.lastIndexOf("-->");
    for (int from = 0, end; from <= body.length(); from = end + 1) {
      end = lineEnd(body, from);
      String line = body.substring(from, end).stripTrailing();
      int last = lines.size() - 1;
      if (fence.covers(line)) {
        lines.add(line);
      } else if (line.stripLeading().startsWith("<!--") && from < lastCommentEnd) {
        from = body.indexOf("-->", from) + "-->".length();
        end = lineEnd(body, from);
        Optional.of(body.substring(from, end).strip())
            .filter(rest -> !rest.isEmpty())
            .ifPresent(lines::add);
      } else if (line.matches("={3,}|-{3,}")
          && last >= 0
          && lines.get(last).matches("\\p{L}.{0,80}")) {
        lines.set(last, (line.startsWith("=") ? "# " : "## ") + lines.get(last));
      } else if (!NOT_CONTENT.matcher(line).matches()) {
        lines.add(
            line.replaceFirst("^(?=[一二三四五六七八九十]、.{1,20}$)", "## ")
                .replaceFirst("^<h1[^<>]*>([^<>]+)</h1>$", "# $1"));
      }
    }
    lines.add(fence.closing());
    return lines;
  }

  private static int lineEnd(String text, int from) {
    int end = text.indexOf('\n', from);
    return end < 0 ? text.length() : end;
  }

  /** Returns whether a line is more than a sentence or an item of a list. */
  static boolean isMarkup(String line) {
    boolean indented = line.startsWith("    ") || line.startsWith("\t");
    return MARKUP.matcher(line).lookingAt() || (indented && !ITEM.matcher(line).matches());
  }

  /** Returns the headings, paragraphs and items, each on one line. */
  static List<String> paragraphs(List<String> lines) {
    List<StringBuilder> paragraphs = new ArrayList<>();
    CodeFence fence = new CodeFence();
    String last = "";
    for (String each : lines) {
      String line = fence.covers(each) || each.matches("[-*_=]{3,}") ? "" : each;
      if (continues(last, line.strip())) {
        paragraphs
            .get(paragraphs.size() - 1)
            .append(Texts.isChinese(line) ? "" : " ")
            .append(line.strip());
      } else if (!line.isBlank()) {
        paragraphs.add(new StringBuilder(line));
      }
      last = line.strip();
    }
    return paragraphs.stream().map(StringBuilder::toString).toList();
  }

  /**
   * A sentence is wrapped only at a full line or a comma. A short line ends where it was meant to.
   */
  private static boolean continues(String line, String next) {
    boolean full = line.length() >= 60 && !line.endsWith(":") && !Texts.isChinese(line);
    return (full || line.matches(".*[,，、]"))
        && !isMarkup(line)
        && !next.isEmpty()
        && !isMarkup(next)
        && !ITEM.matcher(next).matches()
        && Section.label(next).isEmpty()
        && !(next.matches("[A-Z].*") && (Instructions.isOrder(next) || Instructions.isRule(next)));
  }
}
