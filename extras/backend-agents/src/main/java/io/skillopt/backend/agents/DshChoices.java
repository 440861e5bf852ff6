package io.skillopt.backend.agents;

import io.skillopt.api.backend.BackendException;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * The part of a DSH home's settings and patches that chooses a provider and a model. The YAML stays
 * a tree of nodes, never objects, so that DSH's {@code !!js} values pass through as written.
 */
record DshChoices(List<NodeTuple> sections, List<Node> rows) {
  private static final String DEFAULT_MODEL = "agent-default-model";
  private static final Pattern KEPT =
      Pattern.compile("llm-(?!retry).*|credentials|" + DEFAULT_MODEL);

  static DshChoices read(Path home) throws BackendException, IOException {
    List<NodeTuple> sections =
        fields(compose(home.resolve("settings.yaml")))
            .filter(section -> KEPT.matcher(text(section.getKeyNode())).matches())
            .toList();
    List<Node> rows = new ArrayList<>();
    for (String patch : List.of("profiles/headless/cordis.patch.yml", "cordis.patch.yml")) {
      if (compose(home.resolve(patch)) instanceof SequenceNode list) {
        list.getValue().stream().filter(DshChoices::isKept).forEach(rows::add);
      }
    }
    return new DshChoices(sections, rows);
  }

  String patch() {
    return serialize(new SequenceNode(Tag.SEQ, rows, DumperOptions.FlowStyle.BLOCK));
  }

  /** Returns the settings, with a model given as MODEL or PROVIDER/MODEL in place of the user's. */
  String settings(Optional<String> model) {
    if (model.isEmpty()) {
      return serialize(mapping(sections));
    }
    List<NodeTuple> choice = new ArrayList<>();
    String[] parts = model.get().split("/", 2);
    if (parts.length == 2) {
      choice.add(new NodeTuple(scalar("provider"), scalar(parts[0])));
    } else {
      sections.stream()
          .filter(section -> isNamed(section, DEFAULT_MODEL))
          .flatMap(section -> fields(section.getValueNode()))
          .filter(field -> isNamed(field, "provider"))
          .forEach(choice::add);
    }
    choice.add(new NodeTuple(scalar("model"), scalar(parts[parts.length - 1])));
    Stream<NodeTuple> others =
        sections.stream().filter(section -> !isNamed(section, DEFAULT_MODEL));
    return serialize(
        mapping(
            Stream.concat(others, Stream.of(new NodeTuple(scalar(DEFAULT_MODEL), mapping(choice))))
                .toList()));
  }

  /** Returns whether a provider names no key, and so takes whichever the environment has for it. */
  boolean leavesKeysToEnvironment() {
    Stream<Node> configs =
        Stream.concat(
            sections.stream().map(NodeTuple::getValueNode),
            rows.stream().flatMap(row -> values(row, "config")));
    return configs
        .flatMap(config -> values(config, "providers"))
        .flatMap(DshChoices::fields)
        .anyMatch(provider -> values(provider.getValueNode(), "apiKeyEnv").findAny().isEmpty());
  }

  private static Stream<Node> values(Node node, String name) {
    return fields(node).filter(field -> isNamed(field, name)).map(NodeTuple::getValueNode);
  }

  private static boolean isKept(Node row) {
    return fields(row)
            .anyMatch(
                field -> isNamed(field, "id") && KEPT.matcher(text(field.getValueNode())).matches())
        && fields(row).noneMatch(field -> isNamed(field, "insert"));
  }

  private static @Nullable Node compose(Path file) throws BackendException, IOException {
    LoaderOptions options = new LoaderOptions();
    options.setTagInspector(tag -> true);
    try {
      return new Yaml(options).compose(new StringReader(Documents.text(file)));
    } catch (YAMLException e) {
      throw Documents.malformed(
          file.toString(),
          e instanceof MarkedYAMLException marked ? marked.getProblemMark().getLine() + 1 : 1);
    }
  }

  private static String serialize(Node node) {
    StringWriter text = new StringWriter();
    new Yaml().serialize(node, text);
    return text.toString();
  }

  private static Stream<NodeTuple> fields(@Nullable Node node) {
    return node instanceof MappingNode mapping ? mapping.getValue().stream() : Stream.empty();
  }

  private static boolean isNamed(NodeTuple field, String name) {
    return text(field.getKeyNode()).equals(name);
  }

  private static String text(Node node) {
    return node instanceof ScalarNode scalar ? scalar.getValue() : "";
  }

  private static Node mapping(List<NodeTuple> fields) {
    return new MappingNode(Tag.MAP, fields, DumperOptions.FlowStyle.BLOCK);
  }

  private static Node scalar(String text) {
    return new ScalarNode(Tag.STR, text, null, null, DumperOptions.ScalarStyle.DOUBLE_QUOTED);
  }
}
