package io.skillopt.internal.app;

import io.skillopt.api.Provider;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.redact.Redactor;
import io.skillopt.support.Nearest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The installed providers of one kind. Names match in any letter case, with dashes or underscores.
 */
public final class Registry<T> {
  private final String kind;
  private final List<Provider<T>> providers;
  private final Map<String, Provider<T>> byName = new HashMap<>();

  Registry(String kind, List<? extends Provider<T>> found) {
    this.kind = kind;
    List<Provider<T>> sorted = new ArrayList<>(found);
    sorted.sort(Comparator.comparing(Provider::name));
    providers = List.copyOf(sorted);
    for (Provider<T> provider : providers) {
      register(provider.name(), provider);
      provider.aliases().forEach(alias -> register(alias, provider));
    }
  }

  private void register(String name, Provider<T> provider) {
    Provider<T> earlier = byName.put(plain(name), provider);
    if (earlier != null && !earlier.equals(provider)) {
      throw SkilloptException.refused(
          "duplicate_plugin",
          "two plugins offer the "
              + kind
              + " "
              + name
              + ": "
              + earlier.getClass().getName()
              + " and "
              + provider.getClass().getName()
              + "; remove one of their jars");
    }
  }

  private static String plain(String name) {
    return name.strip().toLowerCase(Locale.ROOT).replace('-', '_');
  }

  public String kind() {
    return kind;
  }

  public List<Provider<T>> providers() {
    return providers;
  }

  boolean has(String name) {
    return byName.containsKey(plain(name));
  }

  /** Returns a provider by name or alias, or refuses with the nearest name and the choices. */
  public Provider<T> named(String name) {
    Provider<T> provider = byName.get(plain(name));
    if (provider != null) {
      return provider;
    }
    List<String> names = providers.stream().map(Provider::name).toList();
    throw SkilloptException.refused(
        "unknown_" + kind.replace(' ', '_'),
        "unknown "
            + kind
            + " \""
            + Redactor.standard().redact(name).cut(60)
            + "\""
            + Nearest.hint(name, names)
            + " (installed: "
            + (names.isEmpty() ? "none" : String.join(", ", names))
            + ")");
  }
}
