package io.skillopt.skills;

import java.util.regex.Pattern;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.resolver.Resolver;

/** Types plain scalars as YAML 1.2 does, and writes scalars that either version reads alike. */
final class CoreSchema extends Resolver {
  private static final Pattern NOTHING = Pattern.compile("|~|null|Null|NULL");
  private static final Pattern TRUTH = Pattern.compile("true|True|TRUE|false|False|FALSE");
  private static final Pattern NUMBER =
      Pattern.compile(
          "0o[0-7]+|0x[0-9a-fA-F]+|[-+]?(?:\\.[0-9]+|[0-9]++(?:\\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?"
              + "|[-+]?\\.(?:inf|Inf|INF)|\\.(?:nan|NaN|NAN)");
  private static final Pattern SAFE_WORD =
      Pattern.compile("(?!(?:y|n|yes|no|on|off|true|false|null)$)[a-z][a-z0-9-]*");

  @Override
  public Tag resolve(NodeId kind, String value, boolean implicit) {
    if (kind != NodeId.scalar || !implicit) {
      return super.resolve(kind, value, false);
    }
    if (NOTHING.matcher(value).matches()) {
      return Tag.NULL;
    }
    if (TRUTH.matcher(value).matches()) {
      return Tag.BOOL;
    }
    return NUMBER.matcher(value).matches() ? Tag.FLOAT : Tag.STR;
  }

  /** Returns a scalar on one line, quoted unless it is a word that nothing could misread. */
  static String scalar(String value) {
    if (SAFE_WORD.matcher(value).matches()) {
      return value;
    }
    StringBuilder quoted = new StringBuilder("\"");
    value.codePoints().forEach(point -> quoted.append(escaped(point)));
    // skills-ref takes three hyphens anywhere for the end of the frontmatter.
    return quoted.append('"').toString().replace("---", "--\\x2d");
  }

  private static String escaped(int point) {
    if (point == '"' || point == '\\') {
      return "\\" + (char) point;
    }
    return isAwkward(point) ? String.format("\\u%04x", point) : Character.toString(point);
  }

  /** Returns whether YAML 1.1 refuses this character or takes it for a line break. */
  static boolean isAwkward(int point) {
    return Character.isISOControl(point)
        || Character.getType(point) == Character.SURROGATE
        || point == 0x2028
        || point == 0x2029
        || point == 0xFEFF
        || point == 0xFFFE
        || point == 0xFFFF;
  }
}
