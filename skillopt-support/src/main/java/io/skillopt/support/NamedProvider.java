package io.skillopt.support;

import io.skillopt.api.Setting;
import java.util.List;

/** What a provider tells of itself, which leaves it only {@code create} to write. */
public abstract class NamedProvider {
  private final String name;
  private final String description;
  private final List<Setting<?>> settings;

  protected NamedProvider(String name, String description, List<Setting<?>> settings) {
    this.name = name;
    this.description = description;
    this.settings = settings;
  }

  public String name() {
    return name;
  }

  public String description() {
    return description;
  }

  public List<Setting<?>> settings() {
    return settings;
  }
}
