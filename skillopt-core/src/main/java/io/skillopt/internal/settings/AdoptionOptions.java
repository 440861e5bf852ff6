package io.skillopt.internal.settings;

import io.skillopt.api.Context;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * How rules are staged and adopted.
 *
 * @param sop the settings that choose the memory store, if procedures also go there
 */
public record AdoptionOptions(
    int maxRules, int keepNights, boolean automatic, Optional<Map<String, String>> sop) {
  public static AdoptionOptions of(Context context, Settings settings) {
    Map<String, String> memory = new TreeMap<>();
    settings.explicit().forEach((key, value) -> memory.put(key, value.toString()));
    memory.keySet().removeIf(key -> !key.startsWith("memory_"));
    return new AdoptionOptions(
        context.get(Keys.MAX_RULES),
        context.get(Keys.KEEP_NIGHTS),
        context.get(Keys.AUTO_ADOPT),
        context.get(Keys.STAGE_SOPS) ? Optional.of(memory) : Optional.empty());
  }
}
