package io.skillopt.api.source;

/** Ends the reading of one record. Its message completes "line 7 ...". */
final class BadJson extends Exception {
  private static final long serialVersionUID = 1L;
  private static final String SYNTAX = "is not valid JSON";

  BadJson(String problem) {
    super(problem, null, false, false);
  }

  static BadJson syntax() {
    return new BadJson(SYNTAX);
  }

  boolean isSyntax() {
    return SYNTAX.equals(getMessage());
  }
}
