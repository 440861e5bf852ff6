package io.skillopt.internal.settings;

import io.skillopt.internal.settings.ConfigFile.Entry;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * Reads a YAML config. Scalars stay text until their setting converts them, so {@code off} and
 * {@code 4.10} mean what was written, and no tag ever constructs an object.
 */
final class YamlConfig {
  private YamlConfig() {}

  static List<Entry> read(Path file, byte[] bytes) {
    Node root;
    try {
      root = new Yaml().compose(new UnicodeReader(new ByteArrayInputStream(bytes)));
    } catch (MarkedYAMLException e) {
      throw ConfigFile.invalid(
          place(file, e.getProblemMark()), "not valid YAML: " + e.getProblem());
    } catch (YAMLException e) {
      throw ConfigFile.invalid(file.toString(), "not valid YAML in UTF-8: " + e.getMessage());
    }
    if (root == null || root.getTag().equals(Tag.NULL)) {
      return List.of();
    }
    if (!(root instanceof MappingNode mapping)) {
      throw ConfigFile.invalid(place(file, root.getStartMark()), "expected lines of key: value");
    }
    List<Entry> entries = new ArrayList<>();
    for (NodeTuple pair : mapping.getValue()) {
      Node key = pair.getKeyNode();
      entries.add(
          new Entry(
              flat(key).toString(), value(pair.getValueNode()), place(file, key.getStartMark())));
    }
    return entries;
  }

  private static @Nullable Object value(Node node) {
    if (node instanceof SequenceNode sequence) {
      return sequence.getValue().stream().map(YamlConfig::flat).toList();
    }
    return node.getTag().equals(Tag.NULL) ? null : flat(node);
  }

  /** No setting nests, so anything deeper reads as an object, which its setting then refuses. */
  private static Object flat(Node node) {
    return node instanceof ScalarNode scalar ? scalar.getValue() : Map.of();
  }

  private static String place(Path file, @Nullable Mark at) {
    return at == null
        ? file.toString()
        : ConfigFile.place(file, at.getLine() + 1, at.getColumn() + 1);
  }
}
