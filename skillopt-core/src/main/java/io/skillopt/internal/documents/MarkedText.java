package io.skillopt.internal.documents;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.SkilloptException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A file cut at its markers. {@code head} and {@code tail} hold one char for each byte, so that
 * whatever the user's file has outside the block is written back exactly, valid UTF-8 or not.
 *
 * @param head all before the start marker, or the whole of a file with no block
 * @param tail all after the end marker
 */
record MarkedText(String head, @Nullable Block block, String tail, String newline) {
  static final String BOM = raw("\uFEFF");

  private static final Pattern LINE = Pattern.compile("[^\\r\\n]+");
  private static final Pattern LINE_END = Pattern.compile("\\r\\n|\\n|\\r");
  private static final Pattern FENCE = Pattern.compile("`{3,}+(?!.*`)|~{3,}");

  static MarkedText of(Path file, byte[] bytes) {
    String raw = new String(bytes, ISO_8859_1);
    if (raw.indexOf('\0') >= 0) {
      throw SkilloptException.refused(
          "invalid_document", file + " is UTF-16 or not text; save it as UTF-8");
    }
    Matcher lineEnd = LINE_END.matcher(raw);
    List<Integer> markers = markers(raw);
    if (markers.isEmpty()) {
      return new MarkedText(raw, null, "", lineEnd.find() ? lineEnd.group() : "\n");
    }
    int start = markers.get(0);
    int end = markers.get(markers.size() - 1);
    if (markers.size() != 2
        || !raw.startsWith(Block.START, start)
        || !raw.startsWith(Block.END, end)) {
      throw SkilloptException.refused("invalid_document", file + " " + fault(raw, markers));
    }
    List<String> lines = text(raw.substring(start, end)).lines().skip(1).toList();
    return new MarkedText(
        raw.substring(0, start),
        new Block(lines),
        raw.substring(end + Block.END.length()),
        lineEnd.find(start) ? lineEnd.group() : "\n");
  }

  /** Finds the markers that have a line to themselves, leaving out those a closed fence quotes. */
  private static List<Integer> markers(String raw) {
    List<Integer> found = new ArrayList<>();
    String fence = "";
    int beforeFence = 0;
    Matcher lines = LINE.matcher(raw).region(raw.startsWith(BOM) ? BOM.length() : 0, raw.length());
    while (lines.find()) {
      String line = lines.group().strip();
      Matcher opening = FENCE.matcher(line);
      if (line.equals(Block.START) || line.equals(Block.END)) {
        found.add(raw.indexOf('<', lines.start()));
      } else if (fence.isEmpty() && opening.lookingAt()) {
        fence = opening.group();
        beforeFence = found.size();
      } else if (!fence.isEmpty() && line.startsWith(fence) && opening.matches()) {
        fence = "";
        found.subList(beforeFence, found.size()).clear();
      }
    }
    return found;
  }

  private static String fault(String raw, List<Integer> markers) {
    if (markers.stream().noneMatch(at -> raw.startsWith(Block.END, at))) {
      return "has no end marker; put the line " + Block.END + " after the last learned rule";
    }
    if (!raw.startsWith(Block.START, markers.get(0))) {
      return "has no start marker; put the line " + Block.START + " before the learned rules";
    }
    return "has more than one managed block; keep one start marker and one end marker";
  }

  /** Returns these parts with another block. A first block goes at the end, after a blank line. */
  MarkedText with(Block other) {
    if (block != null) {
      return new MarkedText(head, other, tail, newline);
    }
    boolean spaced = head.isEmpty() || head.equals(BOM) || head.endsWith(newline + newline);
    String gap = spaced ? "" : head.endsWith(newline) ? newline : newline + newline;
    return new MarkedText(head + gap, other, newline, newline);
  }

  /** Takes the block out, with the spacing that {@link #with} once added to {@code original}. */
  MarkedText withoutBlock(MarkedText original) {
    String gap = original.with(Block.NEW).head.substring(original.head.length());
    String rest = tail.startsWith(newline) ? tail.substring(newline.length()) : tail;
    boolean dropGap = head.endsWith(gap) && (rest.isEmpty() || gap.equals(newline));
    String before = dropGap ? head.substring(0, head.length() - gap.length()) : head;
    return new MarkedText(before + rest, null, "", newline);
  }

  MarkedText withHead(String other) {
    return new MarkedText(other, block, tail, newline);
  }

  byte[] bytes() {
    StringBuilder out = new StringBuilder(head);
    if (block != null) {
      out.append(Block.START).append(newline);
      block.lines().forEach(line -> out.append(raw(line)).append(newline));
      out.append(Block.END).append(tail);
    }
    return out.toString().getBytes(ISO_8859_1);
  }

  static String raw(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  static String text(String raw) {
    return new String(raw.getBytes(ISO_8859_1), UTF_8);
  }

  /** Returns it with the same change made before and after the block. */
  MarkedText outside(UnaryOperator<String> change) {
    return new MarkedText(change.apply(head), block, change.apply(tail), newline);
  }
}
