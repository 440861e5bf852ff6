package io.skillopt.memory;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.memory.MemoryStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Names of namespaces, and the one that belongs to a project. */
final class Namespaces {
  private static final Set<String> PARTS_OF_THE_LAYOUT = Set.of("sops", "pending", "archive");
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{M}\\p{N}_-]{1,200}");
  private static final String BRANCH = "ref: refs/heads/";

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

  /** Returns the namespace asked for; else the project's, if it exists; else the root. */
  static String choose(String asked, Path project, MemoryStore store) throws IOException {
    List<String> existing = store.namespaces();
    if (!asked.isBlank()) {
      // A folder or a branch may be named as it is: "My App__fix/login".
      String name =
          asked
              .strip()
              .toLowerCase(Locale.ROOT)
              .replaceAll("(?<=[^\\s./])(?:\\s+|[./])(?=[^\\s./])", "-");
      return existing.contains(asked) ? asked : require(name);
    }
    if (existing.stream().allMatch(MemoryStore.ROOT::equals)) {
      return MemoryStore.ROOT;
    }
    return spellings(project, branchSuffix(project))
        .filter(existing::contains)
        .findFirst()
        .orElse(MemoryStore.ROOT);
  }

  /** Returns whether a name has the form {@code <folder>__<branch>}, with another folder in it. */
  static boolean isOfAnotherProject(String name, Path project) {
    String parted = name.toLowerCase(Locale.ROOT) + "__";
    return name.contains("__") && spellings(project, "__").noneMatch(parted::startsWith);
  }

  /** The DSH plugin keeps only ASCII in the names of the folders it makes. */
  private static Stream<String> spellings(Path project, String suffix) {
    String own = (Objects.toString(project.getFileName(), "") + suffix).toLowerCase(Locale.ROOT);
    return Stream.of("[^\\p{L}\\p{M}\\p{N}_-]+", "[^a-z0-9_-]+")
        .map(others -> Slugs.trimDashes(own.replaceAll(others, "-")));
  }

  private static String branchSuffix(Path project) throws IOException {
    for (Path folder = project; folder != null; folder = folder.getParent()) {
      Path git = folder.resolve(".git");
      if (Files.isRegularFile(git)) {
        git = folder.resolve(Files.readString(git).replaceFirst("^gitdir:", "").strip());
      }
      if (Files.isRegularFile(git.resolve("HEAD"))) {
        String head = Files.readString(git.resolve("HEAD")).strip();
        return head.startsWith(BRANCH) ? "__" + head.substring(BRANCH.length()) : "";
      }
    }
    return "";
  }
}
