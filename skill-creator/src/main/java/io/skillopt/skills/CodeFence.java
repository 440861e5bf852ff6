package io.skillopt.skills;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows Markdown's fenced code blocks through a text, line by line. */
final class CodeFence {
  private static final Pattern OPENING = Pattern.compile("\\s*+(`{3,}+(?=[^`]*$)|~{3,}+).*");

  private String open = "";

  /** Takes the next line, and returns whether it belongs to a code block, the fences included. */
  boolean covers(String line) {
    if (isOpen()) {
      String bare = line.strip();
      if (bare.startsWith(open) && bare.chars().distinct().count() == 1) {
        open = "";
      }
      return true;
    }
    Matcher opening = OPENING.matcher(line);
    open = opening.matches() ? opening.group(1) : "";
    return isOpen();
  }

  /** Returns the line that would end the open block, or empty text. */
  String closing() {
    return open;
  }

  boolean isOpen() {
    return !open.isEmpty();
  }
}
