package io.skillopt.backend.mock;

import java.util.Arrays;
import java.util.Optional;

/** The sentences that the simulated model carries out to the letter. It writes them too. */
enum Directive {
  ONLY("", "Reply only with \"", "\"."),
  INCLUDE("contains", "Always include \"", "\"."),
  SECTION("section_present", "Always add a section headed \"", "\"."),
  TOOL("tool_called", "Always call the tool \"", "\"."),
  AVOID("not_contains", "Never write \"", "\"."),
  AT_LEAST("min_chars", "Write at least ", " characters."),
  AT_MOST("max_chars", "Write at most ", " characters.");

  private final String check;
  private final String opening;
  private final String ending;

  Directive(String check, String opening, String ending) {
    this.check = check;
    this.opening = opening;
    this.ending = ending;
  }

  /** Returns the rule that meets a check, if the simulated model knows one. */
  static Optional<String> meeting(String op, String arg) {
    String known = op.equals("section_contains") ? SECTION.check : op;
    return Arrays.stream(values())
        .filter(each -> each.check.equals(known))
        .findFirst()
        .map(each -> each.opening + arg + each.ending);
  }

  /** Returns what a rule of this form names. */
  Optional<String> argumentOf(String rule) {
    return rule.length() > opening.length() + ending.length()
            && rule.startsWith(opening)
            && rule.endsWith(ending)
        ? Optional.of(rule.substring(opening.length(), rule.length() - ending.length()))
        : Optional.empty();
  }
}
