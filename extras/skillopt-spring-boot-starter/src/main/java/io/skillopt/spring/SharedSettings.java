package io.skillopt.spring;

import io.skillopt.Skillopt;
import io.skillopt.api.SkilloptException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The settings and variables that all tenants get, without any that would bring them together. */
final class SharedSettings {
  private static final Pattern ITEM = Pattern.compile("(.+?)(?:_\\d+|\\[\\d+])");

  /** The keys that name a place, or a history to read. */
  private static final Pattern PLACE =
      Pattern.compile(
          "(?!plugin_dir$|prompts_path$)(.*_(dir|home|path|roots?)"
              + "|(.*_)?(projects?|source)|scope|memory_(tenant|shared))");

  private static final Pattern PLACE_VARIABLE = Pattern.compile("(.*_)?(HOME|DIR)");

  private final Map<String, Object> settings = new LinkedHashMap<>();
  private final Map<String, String> environment;

  /** Takes Spring's flat keys, such as {@code auto-adopt} and {@code redact-patterns.0}. */
  SharedSettings(Map<String, String> properties, Map<String, String> variables) {
    Map<String, List<String>> lists = new LinkedHashMap<>();
    properties.forEach(
        (property, value) -> {
          String key = property.toLowerCase(Locale.ROOT).replaceAll("[-.]", "_");
          Matcher item = ITEM.matcher(key);
          if (item.matches()) {
            lists.computeIfAbsent(item.group(1), list -> new ArrayList<>()).add(value);
          } else {
            settings.put(key, value);
          }
        });
    settings.putAll(lists);
    for (String key : settings.keySet()) {
      if (PLACE.matcher(key).matches()) {
        throw SkilloptException.refused(
            "invalid_config",
            "skillopt.settings."
                + key
                + " would be the same for all tenants; set it for each in a SkilloptCustomizer");
      }
    }
    environment = new HashMap<>(variables);
    environment.keySet().removeIf(PLACE_VARIABLE.asMatchPredicate());
  }

  boolean choosesBackend() {
    return settings.containsKey("backend");
  }

  Skillopt.Builder applyTo(Skillopt.Builder builder) {
    settings.forEach(builder::setting);
    return builder.environment(environment);
  }
}
