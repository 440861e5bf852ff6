package io.skillopt.internal.settings;

import io.skillopt.api.Context;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Which documents may be edited. */
public record TargetOptions(
    boolean evolveMemory,
    boolean evolveSkill,
    Optional<Path> memoryPath,
    Optional<Path> skillPath,
    String managedSkillName,
    List<Path> skillRoots) {
  public static TargetOptions of(Context context) {
    return new TargetOptions(
        context.get(Keys.EVOLVE_MEMORY),
        context.get(Keys.EVOLVE_SKILL),
        context.find(Keys.TARGET_MEMORY_PATH),
        context.find(Keys.TARGET_SKILL_PATH),
        context.get(Keys.MANAGED_SKILL_NAME),
        context.get(Keys.SKILL_ROOTS).stream()
            .map(root -> context.resolve(Path.of(root)))
            .toList());
  }
}
