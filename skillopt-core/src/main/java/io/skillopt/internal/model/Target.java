package io.skillopt.internal.model;

import java.nio.file.Path;

/**
 * A live document that may be edited. It need not exist yet.
 *
 * @param name the skill's name, or the instruction file's
 */
public record Target(Kind kind, String name, Path path) {
  /** Which of the user's documents it is. */
  public enum Kind {
    /** The instruction file that the agent loads on every turn. */
    MEMORY,
    /** The managed skill, or the one that {@code target_skill_path} names. */
    SKILL,
    /** One of the user's own skills, reached by fan-out. Never auto-adopted. */
    OWN_SKILL
  }
}
