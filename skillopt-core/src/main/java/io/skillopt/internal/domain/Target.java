package io.skillopt.internal.domain;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A live document that may be edited. It need not exist yet.
 *
 * @param name the skill's name, or the instruction file's
 * @param header what the file starts with if it has to be created, or empty text
 */
public record Target(Kind kind, String name, Path path, String header) {

  /** Which of the user's documents it is. */
  public enum Kind {
    /** An instruction file of the project. */
    MEMORY,
    /** An instruction file that other projects load too. Never adopted automatically. */
    PERSONAL,
    /** A skill that skillopt creates, or the one that {@code target_skill_path} names. */
    SKILL,
    /** One of the user's own skills, reached by fan-out. Never adopted automatically. */
    OWN_SKILL
  }

  public Target(Kind kind, String name, Path path) {
    this(kind, name, path, "");
  }

  public static Target instructions(Kind kind, Path file) {
    return new Target(kind, String.valueOf(file.getFileName()), file);
  }

  public boolean isSkill() {
    return kind == Kind.SKILL || kind == Kind.OWN_SKILL;
  }

  /** Written out, as linking the first generated one takes a twentieth of a quiet night. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Target that && parts().equals(that.parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }

  private List<Object> parts() {
    return List.of(kind, name, path, header);
  }
}
