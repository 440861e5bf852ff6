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

  /** A picture, or else a link, whose text is the group. */
  private static final Pattern LINK =
      Pattern.compile("\\[?!\\[.*|\\[([^\\[\\]]*+)](?:\\([^()]*+\\)|\\[[^\\[\\]]*+])");

  /** A line that holds a whole list, as "Deploy: 1) build 2) push" does. */
  private static final Pattern LIST_IN_A_LINE =
      Pattern.compile("(?:.{0,200}[\\s:：。])?[(（]?1([)）、]|\\. ).{2,300}?[\\s；，。][(（]?2\\1.+");

  private static final Pattern BEFORE_NUMBER =
      Pattern.compile("(?:,? |(?<=[：；，。]))(?=[(（]?\\d{1,2}(?:[)）、]|\\. ))");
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
    String body =
        Texts.without(TOML_HEADER, FrontMatter.body(cleaned(text)))
            .replaceAll("[\\p{Cc}\\u00A0\\u2028\\u2029&&[^\\n\\t]]", " ");
    if (LIST_IN_A_LINE.matcher(Texts.mask(body.strip())).matches()) {
      body = String.join("\n", Texts.split(body, BEFORE_NUMBER));
    }
    int lastCommentEnd = body.lastIndexOf("-->");
    for (int from = 0, end; from <= body.length(); from = end + 1) {
      end = lineEnd(body, from);
      String line = body.substring(from, end).stripTrailing();
      int last = lines.size() - 1;
      if (!fence.isOpen() && last >= 0 && underlines(line.strip(), lines.get(last).strip())) {
        boolean isTitle = line.contains("=") || last == 0;
        lines.set(last, (isTitle ? "# " : "## ") + lines.get(last).strip());
      } else if (fence.covers(line)) {
        lines.add(line);
      } else if (line.stripLeading().startsWith("<!--") && from < lastCommentEnd) {
        from = body.indexOf("-->", from) + "-->".length();
        end = lineEnd(body, from);
        Optional.of(body.substring(from, end).strip())
            .filter(rest -> !rest.isEmpty())
            .ifPresent(lines::add);
      } else if (!NOT_CONTENT.matcher(line).matches()) {
        lines.add(
            line.replaceFirst("^(?=[一二三四五六七八九十]、.{1,20}$)", "## ")
                .replaceFirst("^<h1[^<>]*>([^<>]+)</h1>$", "# $1"));
      }
    }
    lines.add(fence.closing());
    return lines;
  }

  private static String cleaned(String text) {
    return text.replaceAll("\\uFEFF|\\e\\[[\\d;]*m", "").replaceAll("\\r\\n?", "\n").stripLeading();
  }

  /** Tildes open a block of code, unless they are as long as the line above. */
  private static boolean underlines(String line, String above) {
    return above.matches("\\p{L}.{0,80}")
        && (line.matches("={3,}|-{3,}")
            || (line.matches("~{4,}") && line.length() == above.length()));
  }

  /** Returns a text value of a document's front matter, or empty text. */
  static String header(String text, String key) {
    try {
      return Texts.oneLine(SkillMetadata.parse(cleaned(text)).string(key));
    } catch (MalformedSkillException e) {
      return ""; // A document needs no front matter.
    }
  }

  /** Returns a line without pictures, the targets of links, and marks of emphasis or code. */
  static String plain(String line) {
    return LINK.matcher(line).replaceAll("$1").replaceAll("`|\\*\\*", "");
  }

  /** Returns whether the writer gave a text a form of its own, with markup, a list or a label. */
  static boolean isLaidOut(List<String> lines) {
    List<String> filled = lines.stream().filter(line -> !line.isBlank()).toList();
    return filled.stream()
        .anyMatch(
            line ->
                isMarkup(line)
                    || ITEM.matcher(line).matches()
                    || (filled.size() > 1 && Section.labelled(line).isPresent()));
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
    boolean full = line.length() >= 50 && !line.endsWith(":") && !Texts.isChinese(line);
    return (full || line.matches(".*[,，、]"))
        && !isMarkup(line)
        && !next.isEmpty()
        && !isMarkup(next)
        && !ITEM.matcher(next).matches()
        && Section.label(next).isEmpty()
        && !(next.matches("[A-Z].*") && (Instructions.isOrder(next) || Instructions.isRule(next)));
  }
}
