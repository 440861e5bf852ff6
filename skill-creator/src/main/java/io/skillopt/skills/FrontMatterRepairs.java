package io.skillopt.skills;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Mends the faults whose meaning is beyond doubt. Every other byte stays. */
final class FrontMatterRepairs {
  private static final Pattern PADDED_FENCE = Pattern.compile("---[ \\t]+\\r?");
  private static final Pattern PLAIN_FIELD =
      Pattern.compile("(?s)( *[\\w-]+:[ \\t]+)([^\\s\"'\\[{|>&*!#].*)");
  private static final Pattern BLOCK_FIELD = Pattern.compile("(?s) *[\\w-]+:[ \\t]+[|>\"'].*");
  private static final Pattern COLON = Pattern.compile(":(?:\\s|$)");
  private static final Pattern KEY = Pattern.compile("(?s) *[\\w-]+:(?:\\s.*)?");

  private final List<String> lines;
  private final List<String> made = new ArrayList<>();

  private FrontMatterRepairs(String text) {
    lines = new ArrayList<>(Arrays.asList(text.split("\n", -1)));
  }

  /** Mends a file, and returns what was done. */
  static List<String> mend(SkillFile file) {
    FrontMatterRepairs repairs = new FrontMatterRepairs(file.text());
    repairs.removeBom();
    int end = repairs.trimFences();
    if (!parses(repairs.text())) {
      FrontMatterRepairs quoted = new FrontMatterRepairs(repairs.text());
      quoted.quoteColons(end);
      if (parses(quoted.text())) {
        quoted.made.addAll(0, repairs.made);
        repairs = quoted;
      }
    }
    if (!repairs.made.isEmpty()) {
      file.replace(repairs.text());
    }
    return repairs.made;
  }

  private static boolean parses(String text) {
    try {
      SkillMetadata.parse(text);
      return true;
    } catch (MalformedSkillException e) {
      return false;
    }
  }

  private String text() {
    return String.join("\n", lines);
  }

  private void removeBom() {
    if (lines.get(0).startsWith(SkillFile.BOM)) {
      lines.set(0, lines.get(0).substring(1));
      made.add("line 1: removed the byte order mark");
    }
  }

  /** Returns the index of the closing fence, or 0 if there is no frontmatter. */
  private int trimFences() {
    int end = IntStream.range(1, lines.size()).filter(this::isFence).findFirst().orElse(0);
    if (end == 0 || !isFence(0)) {
      return 0;
    }
    for (int at : List.of(0, end)) {
      if (PADDED_FENCE.matcher(lines.get(at)).matches()) {
        lines.set(at, lines.get(at).replaceAll("[ \\t]", ""));
        made.add("line " + (at + 1) + ": removed the white space after ---");
      }
    }
    return end;
  }

  private boolean isFence(int at) {
    return lines.get(at).stripTrailing().equals("---");
  }

  private void quoteColons(int end) {
    int first = 1;
    while (first < end) {
      Matcher field = PLAIN_FIELD.matcher(lines.get(first));
      boolean plain = field.matches();
      int last =
          plain || BLOCK_FIELD.matcher(lines.get(first)).matches() ? lastLine(first, end) : first;
      List<String> continued = lines.subList(first + 1, last + 1);
      // An indented line that looks like a key may be one; quoting would swallow it.
      if (plain && continued.stream().noneMatch(line -> KEY.matcher(line).matches())) {
        String value =
            Stream.concat(Stream.of(field.group(2)), continued.stream())
                .collect(Collectors.joining("\n"));
        if (COLON.matcher(value).find()) {
          String bare = value.stripTrailing();
          String quoted =
              field.group(1) + "'" + bare.replace("'", "''") + "'" + value.substring(bare.length());
          lines.subList(first, last + 1).clear();
          lines.addAll(first, Arrays.asList(quoted.split("\n", -1)));
          made.add("line " + (first + 1) + ": quoted a value that holds a colon");
        }
      }
      first = last + 1;
    }
  }

  private int lastLine(int first, int end) {
    int last = first;
    for (int at = first + 1; at < end; at++) {
      if (!lines.get(at).isBlank()) {
        if (Texts.indent(lines.get(at)) <= Texts.indent(lines.get(first))) {
          break;
        }
        last = at;
      }
    }
    return last;
  }
}
