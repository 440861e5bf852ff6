package io.skillopt.api.operation;

import io.skillopt.api.internal.Values;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The checked arguments of one call of an {@link Operation}. */
public final class Arguments {
  private final Map<String, Object> values;
  private final boolean operator;

  Arguments(Map<String, Object> values, boolean operator) {
    this.values = Map.copyOf(values);
    this.operator = operator;
  }

  /** Returns any argument that was given. */
  public Optional<Object> find(String name) {
    return Optional.ofNullable(values.get(name));
  }

  /** Returns a text, or empty text if it was not given. */
  public String text(String name) {
    return (String) values.getOrDefault(name, "");
  }

  /** Returns a whole number, or the fallback. */
  public int integer(String name, int fallback) {
    return (Integer) values.getOrDefault(name, fallback);
  }

  /** Returns a switch, or false. */
  public boolean flag(String name) {
    return (Boolean) values.getOrDefault(name, false);
  }

  /** Returns a list, or an empty one. */
  public List<String> list(String name) {
    return Values.list(values.getOrDefault(name, List.of()));
  }

  /** Returns whether a person or their program is calling, and not a model. */
  public boolean isFromOperator() {
    return operator;
  }
}
