package io.skillopt.api;

import java.util.List;

/**
 * A named factory, found by {@link java.util.ServiceLoader} through one of its sub-interfaces.
 * Every provider is instantiated at start-up, so leave all work to {@link #create}.
 *
 * @param <T> what it creates
 */
public interface Provider<T> {
  /** Returns the name users choose it by. Two providers of one kind may not share a name. */
  String name();

  /** Returns other names that choose it. */
  default List<String> aliases() {
    return List.of();
  }

  /** Returns one line for {@code skillopt plugins}. */
  default String description() {
    return "";
  }

  /** Returns the settings it reads. The host checks them and offers each as a flag. */
  default List<Setting<?>> settings() {
    return List.of();
  }

  /**
   * Creates the plugin, once it has been chosen.
   *
   * @throws SkilloptException if the settings do not allow it
   */
  T create(Context context);
}
