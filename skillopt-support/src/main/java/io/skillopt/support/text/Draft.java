package io.skillopt.support.text;

import java.util.ArrayList;
import java.util.List;

/** A command that is being read. */
final class Draft {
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
    return start >= 0 && words.get(start).equals("[[") && !words.get(words.size() - 1).equals("]]");
  }
}
