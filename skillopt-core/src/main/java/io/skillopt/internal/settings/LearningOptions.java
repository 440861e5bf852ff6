package io.skillopt.internal.settings;

import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.support.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * How candidates are written, and how many tasks a night works on.
 *
 * @param skillPath the skill that the user asked to evolve, if they named one
 * @param onlySkillsTasks whether to keep to what shares a word with that skill
 * @param fingerprint changes whenever a setting does that could change what is learned
 */
public record LearningOptions(
    int maxTasks,
    int editBudget,
    int maxRules,
    String preferences,
    int dreamRollouts,
    int dreamFactor,
    int recall,
    boolean fanOut,
    Optional<Path> skillPath,
    boolean onlySkillsTasks,
    String fingerprint) {
  public static LearningOptions of(Context context) {
    List<Setting<?>> bearing =
        List.of(
            Keys.PREFERENCES,
            Keys.EVOLVE_SKILL,
            Keys.EVOLVE_MEMORY,
            Keys.TARGET_SKILL_PATH,
            Keys.TARGET_MEMORY_PATH,
            Keys.SOURCE,
            Keys.MAX_RULES,
            Keys.GATE_MODE,
            Keys.DREAM_ROLLOUTS,
            Keys.DREAM_FACTOR,
            Keys.RECALL_K,
            Keys.FANOUT);
    return new LearningOptions(
        context.get(Keys.MAX_TASKS),
        context.get(Keys.EDIT_BUDGET),
        context.get(Keys.MAX_RULES),
        context.find(Keys.PREFERENCES).orElse(""),
        context.get(Keys.DREAM_ROLLOUTS),
        context.get(Keys.DREAM_FACTOR),
        context.get(Keys.RECALL_K),
        context.get(Keys.FANOUT),
        context.find(Keys.TARGET_SKILL_PATH),
        context.get(Keys.TARGET_TASK_FILTER),
        Json.compact(bearing.stream().map(context::find).toList()));
  }
}
