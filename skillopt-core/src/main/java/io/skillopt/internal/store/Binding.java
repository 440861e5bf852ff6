package io.skillopt.internal.store;

import io.skillopt.support.Json;
import io.skillopt.support.Node;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A record as a JSON object, declared once for reading and writing. Starting Jackson's own binding
 * would double the time of a short command.
 *
 * <p>A component's key is its name in snake case, unless it is given another. What is absent reads
 * as it does from a {@link Node}, and a value of the wrong type throws {@link
 * IllegalArgumentException}. Declare all of a binding before it is shared.
 */
public final class Binding<T extends Record> {
  private final Constructor<T> constructor;
  private final Map<String, Part> parts = new LinkedHashMap<>();
  private final Map<String, Function<T, Object>> derived = new LinkedHashMap<>();

  public Binding(Class<T> type) {
    RecordComponent[] components = type.getRecordComponents();
    Class<?>[] types = new Class<?>[components.length];
    try {
      for (int i = 0; i < types.length; i++) {
        types[i] = components[i].getType();
        parts.put(
            components[i].getName(), new Part(type.getDeclaredField(components[i].getName())));
      }
      constructor = type.getDeclaredConstructor(types);
      constructor.setAccessible(true);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Gives a component another key. */
  public Binding<T> key(String component, String key) {
    part(component).key = key;
    return this;
  }

  /** Binds the record that a component is, or holds in an optional, a list or a map. */
  public <V extends Record> Binding<T> nested(String component, Binding<V> inner) {
    return nested(component, inner::read, inner::write);
  }

  /** Like {@link #nested(String, Binding)}, for a record that has a form of its own. */
  @SuppressWarnings("unchecked") // The writer is given only what the component holds.
  public <V extends Record> Binding<T> nested(
      String component, Function<Node, V> reader, Function<V, Map<String, ?>> writer) {
    part(component).reader = reader;
    part(component).writer = (Function<Record, Map<String, ?>>) writer;
    return this;
  }

  /** Puts the keys of a component's record among this one's. */
  public Binding<T> flat(String component, Binding<?> inner) {
    return nested(component, inner).key(component, "");
  }

  /** Sets what a component is when its key is absent or null. */
  public Binding<T> orElse(String component, @Nullable Object value) {
    part(component).hasDefault = true;
    part(component).absent = value;
    return this;
  }

  /** Makes an object unreadable when a component's key is absent or null. */
  public Binding<T> requiring(String component) {
    part(component).required = true;
    return this;
  }

  /** Adds a key that is written and never read. */
  public Binding<T> adding(String key, Function<T, Object> value) {
    derived.put(key, value);
    return this;
  }

  public T read(Node object) {
    List<@Nullable Object> values = new ArrayList<>();
    for (Part part : parts.values()) {
      Node node = part.key.isEmpty() ? object : object.get(part.key);
      if (part.required && !node.isPresent()) {
        throw new IllegalArgumentException("expected " + part.key);
      }
      values.add(
          part.hasDefault && !node.isPresent()
              ? part.absent
              : part.read(part.field.getGenericType(), node));
    }
    try {
      return constructor.newInstance(values.toArray());
    } catch (InvocationTargetException e) {
      throw new IllegalArgumentException(e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Returns a changeable object that holds only maps, lists, texts, numbers, flags and nulls. */
  public Map<String, @Nullable Object> write(T record) {
    Map<String, @Nullable Object> object = Json.object();
    try {
      for (Part part : parts.values()) {
        Object value = part.field.get(record);
        if (part.key.isEmpty()) {
          object.putAll(Objects.requireNonNull(part.writer).apply((Record) value));
        } else {
          object.put(part.key, part.write(value));
        }
      }
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
    derived.forEach((key, value) -> object.put(key, value.apply(record)));
    return object;
  }

  public List<Map<String, @Nullable Object>> write(Collection<T> records) {
    return records.stream().map(this::write).toList();
  }

  /** Returns a constant as JSON and the commands name it. */
  public static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  private Part part(String component) {
    return Objects.requireNonNull(parts.get(component), component);
  }

  /** One component. It is flat if its key is empty. */
  private static final class Part {
    final Field field;
    String key;
    @Nullable Function<Node, ?> reader;
    @Nullable Function<Record, Map<String, ?>> writer;
    boolean required;
    boolean hasDefault;
    @Nullable Object absent;

    Part(Field field) {
      this.field = field;
      field.setAccessible(true);
      StringBuilder snake = new StringBuilder();
      for (char letter : field.getName().toCharArray()) {
        snake
            .append(Character.isUpperCase(letter) ? "_" : "")
            .append(Character.toLowerCase(letter));
      }
      key = snake.toString();
    }

    @SuppressWarnings({"unchecked", "rawtypes"}) // An enum's class is known only at run time.
    Object read(Type type, Node node) {
      if (type instanceof ParameterizedType generic) {
        Type[] arguments = generic.getActualTypeArguments();
        return readAll(generic.getRawType(), arguments[arguments.length - 1], node);
      }
      Class<?> plain = (Class<?>) type;
      return plain.isEnum()
          ? node.word((Class) plain)
          : switch (plain.getName()) {
            case "java.lang.String" -> node.text();
            case "java.time.Instant" -> node.time();
            case "java.nio.file.Path" -> node.path();
            case "boolean" -> node.flag();
            case "int", "java.lang.Integer" -> node.integer();
            case "long" -> node.number().longValue();
            case "double" -> node.number().doubleValue();
            default -> Objects.requireNonNull(reader, key).apply(node);
          };
    }

    private Object readAll(Type container, Type item, Node node) {
      if (container.equals(Optional.class)) {
        return node.isPresent() ? Optional.of(read(item, node)) : Optional.empty();
      }
      if (container.equals(Map.class)) {
        Map<String, Object> map = new LinkedHashMap<>();
        node.fields().forEach((name, field) -> map.put(name, read(item, field)));
        return map;
      }
      List<Object> items = node.items(each -> read(item, each));
      return container.equals(Set.class) ? new TreeSet<>(items) : items;
    }

    @Nullable Object write(@Nullable Object value) {
      if (value instanceof Optional<?> maybe) {
        return write(maybe.orElse(null));
      }
      if (value instanceof Map<?, ?> map) {
        Map<String, @Nullable Object> object = Json.object();
        map.forEach((name, item) -> object.put(name.toString(), write(item)));
        return object;
      }
      if (value instanceof Collection<?> items) {
        return items.stream().map(this::write).toList();
      }
      if (value instanceof Enum<?> constant) {
        return word(constant);
      }
      if (value instanceof Path || value instanceof Instant) {
        return value.toString();
      }
      return value instanceof Record inner
          ? Objects.requireNonNull(writer, key).apply(inner)
          : value;
    }
  }
}
