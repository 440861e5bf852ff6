package io.skillopt.memory;

import io.skillopt.api.SkilloptException;
import io.skillopt.support.Hashes;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How namespaces are spelled. */
final class Namespaces {
  private static final int HASH_LENGTH = 16;

  /** Matches the end of a {@link #unique} name. */
  static final String HASH = "[0-9a-f]{" + HASH_LENGTH + "}";

  private static final int LONGEST_LABEL = 80;
  private static final Pattern NO_LETTERS = Pattern.compile("[^\\p{L}\\p{M}\\p{N}_-]+");
  private static final Pattern NO_ASCII_LETTERS = Pattern.compile("[^a-z0-9_-]+");
  private static final Set<String> PARTS_OF_THE_LAYOUT = Set.of("sops", "pending", "archive");
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{M}\\p{N}_-]{1,200}");

  private Namespaces() {}

  static boolean isValid(String name) {
    return NAME.matcher(name).matches()
        && !PARTS_OF_THE_LAYOUT.contains(name.toLowerCase(Locale.ROOT));
  }

  static String require(String name) {
    if (!isValid(name)) {
      throw SkilloptException.refused(
          "invalid_argument",
          "namespace must be up to 200 letters, digits, _ and -, and not sops, pending or archive");
    }
    return name;
  }

  /** Returns the name that a caller means. A folder or a branch may be typed as it is. */
  static String typed(String asked, List<String> existing) {
    return existing.contains(asked)
        ? asked
        : require(
            asked
                .strip()
                .toLowerCase(Locale.ROOT)
                .replaceAll("(?<=[^\\s./])(?:\\s+|[./])(?=[^\\s./])", "-"));
  }

  /** Returns an ASCII name that starts with the label and that no other identity has. */
  static String unique(String label, String identity) {
    return spell(
        label.substring(0, Math.min(label.length(), LONGEST_LABEL))
            + "__"
            + Hashes.sha256(identity).substring(0, HASH_LENGTH),
        NO_ASCII_LETTERS);
  }

  /**
   * Returns what follows {@code <folder>__} in a name, or empty text for {@code <folder>} alone.
   * There is nothing if the name is not after the folder at this path.
   */
  static Stream<String> suffixes(String namespace, String path) {
    String name = namespace.toLowerCase(Locale.ROOT);
    String folder = folderName(path);
    return Stream.concat(
        spellings(folder).filter(name::equals).map(whole -> ""),
        spellings(folder + "__")
            .filter(name::startsWith)
            .map(start -> name.substring(start.length())));
  }

  /** The DSH plugin keeps only ASCII in the names of the folders it makes. */
  static Stream<String> spellings(String text) {
    return Stream.of(spell(text, NO_LETTERS), spell(text, NO_ASCII_LETTERS));
  }

  /** Takes text, as a stored path may come from another system. */
  static String folderName(String path) {
    return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  }

  private static String spell(String text, Pattern others) {
    return Slugs.trimDashes(others.matcher(text.toLowerCase(Locale.ROOT)).replaceAll("-"));
  }
}
