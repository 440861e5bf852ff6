package io.skillopt.internal.settings;

import io.skillopt.api.Context;
import io.skillopt.api.SkilloptException;
import io.skillopt.internal.domain.HashSplit;
import java.util.List;

/**
 * How sessions become lessons and tasks.
 *
 * @param objections the user's own phrases that mark a correction
 * @param approvals and those that mark approval
 * @param preferencesTrusted false if they come from the project's config
 */
public record MiningOptions(
    boolean withModel,
    int contextTokens,
    String preferences,
    boolean preferencesTrusted,
    List<String> objections,
    List<String> approvals,
    int archiveSize,
    HashSplit split) {
  public static MiningOptions of(Context context, Settings settings) {
    double val = context.get(Keys.VAL_FRACTION);
    double test = context.get(Keys.TEST_FRACTION);
    if (val + test >= 1) {
      throw SkilloptException.refused(
          "invalid_config",
          "val_fraction and test_fraction must add up to less than 1, or no task is left to learn from");
    }
    return new MiningOptions(
        context.get(Keys.LLM_MINE),
        context.get(Keys.CONTEXT_TOKENS),
        context.find(Keys.PREFERENCES).orElse(""),
        !settings.isFromProject(Keys.PREFERENCES),
        context.get(Keys.NEGATIVE_FEEDBACK),
        context.get(Keys.POSITIVE_FEEDBACK),
        context.get(Keys.ARCHIVE_SIZE),
        new HashSplit(context.get(Keys.SEED), val, test));
  }
}
