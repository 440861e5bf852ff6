package io.skillopt.cli;

import java.util.ArrayList;
import java.util.List;

/** Lays out help in two columns. */
final class HelpText {
  private static final int WIDTH = 100;
  private static final int INDENT = 29;

  private HelpText() {}

  static String row(String label, String text) {
    String left = "  " + label;
    String gap =
        left.length() < INDENT ? " ".repeat(INDENT - left.length()) : "\n" + " ".repeat(INDENT);
    return left + gap + wrap(text, INDENT);
  }

  static String paragraph(String text) {
    return wrap(text, 0);
  }

  private static String wrap(String text, int indent) {
    List<String> lines = new ArrayList<>();
    String line = "";
    for (String word : text.strip().split("\\s+", -1)) {
      if (!line.isEmpty() && indent + line.length() + word.length() >= WIDTH) {
        lines.add(line);
        line = "";
      }
      line = line.isEmpty() ? word : line + " " + word;
    }
    lines.add(line);
    return String.join("\n" + " ".repeat(indent), lines) + "\n";
  }
}
