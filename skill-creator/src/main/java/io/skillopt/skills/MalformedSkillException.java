package io.skillopt.skills;

/** Why a skill's file or frontmatter cannot be read, and at which line (0 for none). */
final class MalformedSkillException extends Exception {
  private static final long serialVersionUID = 1L;

  private final int line;

  MalformedSkillException(int line, String reason) {
    super(reason);
    this.line = line;
  }

  int line() {
    return line;
  }

  String reason() {
    return String.valueOf(getMessage());
  }
}
