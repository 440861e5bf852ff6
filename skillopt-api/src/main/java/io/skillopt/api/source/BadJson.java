package io.skillopt.api.source;

/** Ends the reading of one record. Its message completes "line 7 ...". */
final class BadJson extends Exception {
  private static final long serialVersionUID = 1L;

  BadJson(String problem) {
    super(problem, null, false, false);
  }

  static BadJson syntax() {
    return new BadJson("is not valid JSON");
  }
}
