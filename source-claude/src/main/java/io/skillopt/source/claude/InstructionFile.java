package io.skillopt.source.claude;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.support.FrontMatter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What an instruction file says about loading: the paths it is for, and the files it imports. */
final class InstructionFile {
  private static final int MAX_BYTES = 1 << 20;
  private static final Pattern FENCE = Pattern.compile("\\s*+(`{3,}+(?!.*`)|~{3,}+)");
  private static final Pattern CODE_SPAN = Pattern.compile("(?<!`)(`++).*?(?<!`)\\1(?!`)");
  private static final Pattern LIST_ITEM = Pattern.compile("\\s*+(?:[-*+]|\\d++[.)])\\s");
  private static final Pattern IMPORT =
      Pattern.compile("(?<!\\S)[*_]*+@((?:[^\\s\\\\]++|\\\\ )++)");
  private static final Pattern MARKDOWN_PATH =
      Pattern.compile("(?i)([^#]*\\.(?:md|mdc|mdx|markdown))(?:#.*|[*_.,;:!?)]*)");

  private final String text;

  private InstructionFile(String text) {
    this.text = text;
  }

  /** Reads a file. One that is missing or cannot be read is blank. */
  static InstructionFile read(Path file) {
    if (!Files.isRegularFile(file)) {
      return new InstructionFile("");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new InstructionFile(new String(in.readNBytes(MAX_BYTES), UTF_8).replace("\uFEFF", ""));
    } catch (IOException unreadable) {
      return new InstructionFile("");
    }
  }

  boolean isBlank() {
    return text.isBlank();
  }

  /** Returns the patterns under {@code paths:} in its header, or none if it is for every path. */
  List<String> paths() {
    List<String> patterns = new ArrayList<>();
    boolean inPaths = false;
    for (String line : FrontMatter.header(text).lines().toList()) {
      boolean starts = line.startsWith("paths:");
      inPaths = starts || (inPaths && (line.isBlank() || " \t-#".indexOf(line.charAt(0)) >= 0));
      if (inPaths) {
        String items = line.replaceFirst("^(paths:|\\s*-\\s)", "").replaceFirst("(^|\\s)#.*", "");
        for (String item : items.split(",", -1)) {
          patterns.add(item.replaceAll("^[\\s\\[\"']+|[\\s\\]\"']+$", ""));
        }
      }
    }
    patterns.removeIf(String::isEmpty);
    return patterns.stream().allMatch("**"::equals) ? List.of() : patterns;
  }

  /** Returns the Markdown files that it names with {@code @}, outside code and comments. */
  List<String> imports() {
    List<String> paths = new ArrayList<>();
    for (String line : proseLines()) {
      Matcher found = IMPORT.matcher(CODE_SPAN.matcher(line).replaceAll("`"));
      while (found.find()) {
        Matcher path = MARKDOWN_PATH.matcher(found.group(1).replace("\\ ", " "));
        if (path.matches()) {
          paths.add(path.group(1));
        }
      }
    }
    return paths;
  }

  private List<String> proseLines() {
    List<String> prose = new ArrayList<>();
    String closing = "";
    boolean inList = false;
    for (String line : FrontMatter.body(text).lines().toList()) {
      Matcher fence = FENCE.matcher(line);
      boolean indented = line.startsWith("    ") || line.startsWith("\t");
      if (!closing.isEmpty()) {
        boolean closes =
            closing.equals("-->") ? line.contains(closing) : line.strip().startsWith(closing);
        closing = closes ? "" : closing;
      } else if (fence.lookingAt()) {
        closing = fence.group(1);
      } else if (line.strip().startsWith("<!--")) {
        closing = line.contains("-->") ? "" : "-->";
      } else if (!line.isBlank() && (inList || !indented)) {
        inList =
            LIST_ITEM.matcher(line).lookingAt()
                || (inList && Character.isWhitespace(line.charAt(0)));
        prose.add(line);
      }
    }
    return prose;
  }
}
