package io.skillopt.skills;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** What a host's catalogue shows of a skill. */
record InstalledSkill(String name, String description) {
  /** Returns the file that holds an entry of a folder of skills. */
  static Path fileOf(Path entry) {
    return Files.isDirectory(entry) ? entry.resolve(SkillPaths.SKILL_FILE) : entry;
  }

  /** Reads a skill's folder or single file, unless it is no skill that a host would list. */
  static Optional<InstalledSkill> at(Path entry) {
    try {
      SkillMetadata front = SkillMetadata.parse(SkillFile.read(fileOf(entry)).text());
      return Optional.of(new InstalledSkill(front.string("name"), front.string("description")))
          .filter(skill -> Validation.isKebabCase(skill.name()) && !skill.description().isBlank());
    } catch (MalformedSkillException e) {
      return Optional.empty();
    }
  }
}
