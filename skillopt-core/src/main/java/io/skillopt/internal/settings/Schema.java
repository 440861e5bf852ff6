package io.skillopt.internal.settings;

import io.skillopt.api.Setting;
import io.skillopt.api.redact.Redactor;
import io.skillopt.support.Nearest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Every known setting. Several plugins may declare one key; a value must then suit them all. */
public final class Schema {

  private final Map<String, List<Setting<?>>> declarations = new LinkedHashMap<>();
  private final Map<String, String> keysByName = new LinkedHashMap<>();

  public Schema(List<Setting<?>> ofPlugins) {
    Keys.all().forEach(this::declare);
    ofPlugins.forEach(this::declare);
  }

  private void declare(Setting<?> setting) {
    declarations.computeIfAbsent(setting.key(), key -> new ArrayList<>()).add(setting);
    keysByName.put(setting.key(), setting.key());
    setting.aliases().forEach(alias -> keysByName.putIfAbsent(alias, setting.key()));
  }

  /** Returns the first declaration of each key. */
  public List<Setting<?>> settings() {
    return declarations.values().stream().<Setting<?>>map(all -> all.get(0)).toList();
  }

  /** Finds a setting by key or alias, in any letter case and with dashes for underscores. */
  public Optional<Setting<?>> find(String name) {
    String key = keysByName.get(name.strip().toLowerCase(Locale.ROOT).replace('-', '_'));
    return key == null ? Optional.empty() : Optional.of(declarationsOf(key).get(0));
  }

  /** Returns the key and the aliases that choose a setting. */
  public List<String> names(Setting<?> setting) {
    List<String> names = new ArrayList<>(List.of(setting.key()));
    for (Setting<?> declaration : declarationsOf(setting.key())) {
      for (String alias : declaration.aliases()) {
        if (setting.key().equals(keysByName.get(alias)) && !names.contains(alias)) {
          names.add(alias);
        }
      }
    }
    return names;
  }

  public boolean isSecret(Setting<?> setting) {
    return declarationsOf(setting.key()).stream().anyMatch(Setting::isSecret);
  }

  public boolean isAllowedInProject(Setting<?> setting) {
    return declarationsOf(setting.key()).stream().allMatch(Setting::isAllowedInProject);
  }

  /** Returns the items that one text stands for. A pattern or a folder may hold a comma. */
  public static List<String> items(Setting<?> list, String text) {
    boolean whole =
        List.of(Keys.REDACT_PATTERNS, Keys.PLUGIN_DIRS, Keys.SKILL_ROOTS, Keys.TOOL_PROJECTS)
                .contains(list)
            || (list.equals(Keys.PROJECTS) && text.contains("/"));
    return whole && !text.isEmpty() ? List.of(text) : Keys.SOURCE.parse(text);
  }

  List<Setting<?>> declarationsOf(String key) {
    return declarations.getOrDefault(key, List.of());
  }

  String unknown(String name) {
    String shown = Redactor.standard().redact(name).cut(60).text();
    return "unknown key \"" + shown + "\"" + Nearest.hint(name, keysByName.keySet());
  }
}
