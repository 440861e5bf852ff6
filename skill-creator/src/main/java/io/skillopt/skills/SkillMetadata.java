package io.skillopt.skills;

import io.skillopt.support.FrontMatter;
import java.io.StringReader;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.CollectionNode;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * A skill's frontmatter as DSH reads it, with the position of every field.
 *
 * <p>SnakeYAML only composes the node tree here; nothing is constructed and no alias is expanded.
 * It speaks YAML 1.1 and DSH 1.2, so the differences are made up around it: {@link CoreSchema}
 * types the scalars, a tab after a colon is let through, and duplicate keys and unindented
 * continuation lines are refused. The text it is given keeps the length of the original, so
 * positions hold.
 */
final class SkillMetadata {
  /**
   * One top-level key.
   *
   * @param text its value, if that is a string
   * @param source the value as written, from {@code start} in the file's text
   * @param rest what follows the value on its last line
   */
  record Field(
      String key, int line, Optional<String> text, String source, int start, String rest) {}

  private static final Pattern SEPARATING_TABS =
      Pattern.compile("(?md)^ *+[\\w-]++:[ \\t]++|^[ \\t]++(?=#|\\r?$)");
  private static final int MAX_CHARS = 64 << 10;

  private final String text;
  private final int start;
  private final String yaml;
  private final int bodyStart;
  private final Map<String, Field> fields = new LinkedHashMap<>();
  private final Set<Node> visited = new HashSet<>();
  private final Map<Integer, String> extendedSyntax = new TreeMap<>();

  private SkillMetadata(String text, int start, int end, int bodyStart) {
    this.text = text;
    this.start = start;
    this.yaml = text.substring(start, end);
    this.bodyStart = bodyStart;
  }

  static SkillMetadata parse(String text) throws MalformedSkillException {
    Matcher fence = FrontMatter.FENCE.matcher(text);
    if (text.contains("---\r") && !text.contains("\n")) {
      throw new MalformedSkillException(
          1, "its lines end in CR alone; save it with LF or CRLF line ends");
    }
    if (!fence.lookingAt()) {
      throw new MalformedSkillException(
          1,
          "the file must start with a --- line, then name and description, then another --- line");
    }
    requireBare(fence, text);
    int start = Math.min(text.length(), fence.end() + 1);
    if (!fence.find()) {
      throw new MalformedSkillException(
          1, "the frontmatter is never closed; add a --- line after it");
    }
    requireBare(fence, text);
    if (fence.start() - start > MAX_CHARS) {
      throw new MalformedSkillException(1, "the frontmatter is longer than 65,536 characters");
    }
    SkillMetadata frontmatter =
        new SkillMetadata(text, start, /* end= */ fence.start(), /* bodyStart= */ fence.end());
    frontmatter.readFields();
    return frontmatter;
  }

  private static void requireBare(Matcher fence, String text) throws MalformedSkillException {
    if (!fence.group(1).isEmpty()) {
      throw new MalformedSkillException(
          lineAt(text, fence.start()),
          "remove the white space after ---: DSH finds no frontmatter");
    }
  }

  static int lineAt(String text, int offset) {
    return 1 + (int) text.chars().limit(offset).filter(each -> each == '\n').count();
  }

  private void readFields() throws MalformedSkillException {
    if (!(compose() instanceof MappingNode root)) {
      throw new MalformedSkillException(
          2, "the frontmatter must be a YAML mapping, such as 'name: my-skill'");
    }
    inspect(root, -1);
    for (NodeTuple entry : root.getValue()) {
      if (entry.getKeyNode() instanceof ScalarNode key) {
        Node value = entry.getValueNode();
        String source = source(value).stripTrailing();
        int from = offset(value.getStartMark());
        String rest = yaml.substring(from + source.length()).lines().findFirst().orElse("");
        Optional<String> string =
            value instanceof ScalarNode scalar && isString(scalar)
                ? Optional.of(scalar.getValue())
                : Optional.empty();
        fields.put(
            key.getValue(),
            new Field(
                key.getValue(), line(key.getStartMark()), string, source, start + from, rest));
      }
    }
  }

  private static boolean isString(ScalarNode scalar) {
    return !List.of(Tag.NULL, Tag.BOOL, Tag.INT, Tag.FLOAT).contains(scalar.getTag());
  }

  private @Nullable Node compose() throws MalformedSkillException {
    StringBuilder readable = new StringBuilder();
    SEPARATING_TABS
        .matcher(yaml)
        .replaceAll(match -> match.group().replace('\t', ' '))
        .codePoints()
        .map(point -> CoreSchema.isAwkward(point) && "\t\r\n".indexOf(point) < 0 ? 0xA0 : point)
        .forEach(readable::appendCodePoint);
    LoaderOptions options = new LoaderOptions();
    options.setTagInspector(tag -> true);
    try {
      StreamReader reader = new StreamReader(new StringReader(readable.toString()));
      return new Composer(new ParserImpl(reader, options), new CoreSchema(), options)
          .getSingleNode();
    } catch (MarkedYAMLException e) {
      String problem = String.valueOf(e.getProblem());
      if (problem.startsWith("mapping values are not allowed")) {
        throw new MalformedSkillException(
            line(e.getProblemMark()), "a value that holds ': ' must be quoted");
      }
      throw new MalformedSkillException(
          line(e.getProblemMark()),
          "invalid YAML (" + problem + "); quoting the value usually mends it");
    } catch (YAMLException | IllegalArgumentException e) {
      throw new MalformedSkillException(
          2, "invalid YAML: too deeply nested, too many aliases or a bad escape");
    }
  }

  /** Applies the rules of YAML 1.2 that SnakeYAML lacks; {@code indent} is that of the parent. */
  private void inspect(Node node, int indent) throws MalformedSkillException {
    if (!visited.add(node)) {
      return;
    }
    boolean flow = node instanceof CollectionNode<?> all && all.getFlowStyle() == FlowStyle.FLOW;
    if (flow || isQuoted(node)) {
      requireIndented(node, indent, flow);
    }
    if (flow || node.getAnchor() != null) {
      extendedSyntax.putIfAbsent(
          line(node.getStartMark()), flow ? "a [ ] or { } collection" : "an anchor");
    }
    if (node instanceof MappingNode mapping) {
      Set<String> keys = new HashSet<>();
      for (NodeTuple entry : mapping.getValue()) {
        Mark at = entry.getKeyNode().getStartMark();
        if (entry.getKeyNode() instanceof ScalarNode key && !keys.add(key.getValue())) {
          throw new MalformedSkillException(
              line(at), "the key '" + key.getValue() + "' appears twice");
        }
        inspect(entry.getValueNode(), flow ? indent : at.getColumn());
      }
    } else if (node instanceof SequenceNode sequence) {
      for (Node item : sequence.getValue()) {
        inspect(item, indent);
      }
    }
  }

  private static boolean isQuoted(Node node) {
    return node instanceof ScalarNode scalar
        && (scalar.getScalarStyle() == ScalarStyle.DOUBLE_QUOTED
            || scalar.getScalarStyle() == ScalarStyle.SINGLE_QUOTED);
  }

  private void requireIndented(Node node, int indent, boolean flow) throws MalformedSkillException {
    List<String> lines = source(node).lines().toList();
    for (int i = 1; i < lines.size(); i++) {
      String line = lines.get(i);
      boolean exempt = line.isBlank() || (flow && "]}#".indexOf(line.strip().charAt(0)) >= 0);
      if (!exempt && !line.startsWith(" ".repeat(indent + 1))) {
        throw new MalformedSkillException(
            line(node.getStartMark()) + i, "a value continued on this line must be indented");
      }
    }
  }

  private String source(Node node) {
    return yaml.substring(offset(node.getStartMark()), offset(node.getEndMark()));
  }

  private int offset(Mark mark) {
    return yaml.offsetByCodePoints(0, mark.getIndex());
  }

  private static int line(@Nullable Mark mark) {
    return mark == null ? 2 : mark.getLine() + 2;
  }

  Collection<Field> fields() {
    return fields.values();
  }

  Optional<Field> field(String key) {
    return Optional.ofNullable(fields.get(key));
  }

  /** Returns a field's string, or empty text. */
  String string(String key) {
    return field(key).flatMap(Field::text).orElse("");
  }

  /** Returns a field's line, or the first. */
  int lineOf(String key) {
    return field(key).map(Field::line).orElse(1);
  }

  /** Returns, by line, the YAML in use that strict readers refuse. */
  Map<Integer, String> extendedSyntax() {
    return extendedSyntax;
  }

  String yaml() {
    return yaml;
  }

  String body() {
    return text.substring(bodyStart);
  }

  int bodyLine() {
    return lineAt(text, bodyStart);
  }

  /** Returns the whole file with one string replaced, unless an anchor ties it to another field. */
  Optional<String> with(String key, String value) {
    Field old = field(key).orElseThrow();
    if (old.source().startsWith("&")) {
      return Optional.empty();
    }
    return Optional.of(
        text.substring(0, old.start())
            + CoreSchema.scalar(value)
            + text.substring(old.start() + old.source().length()));
  }
}
