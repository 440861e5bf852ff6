package io.skillopt.support.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.source.AgentLayout;
import io.skillopt.support.FrontMatter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Adds lists of files and folders to an {@link AgentLayout}. */
public final class Layouts {
  private static final int LONGEST_OPENING = 64 << 10;
  private static final Pattern SOME_PATHS =
      Pattern.compile("(?m)^(?:applyTo|paths) *:(?! *[\"']?\\*\\*(?:/\\*)?[\"']?\\s*$)");

  private Layouts() {}

  /** Adds files that are loaded on every turn. */
  public static AgentLayout reading(AgentLayout layout, List<Path> files) {
    return with(layout, files, AgentLayout::alsoReading);
  }

  /** Adds files that are loaded only for some paths. */
  public static AgentLayout readingForSomePaths(AgentLayout layout, List<Path> files) {
    return with(layout, files, AgentLayout::alsoReadingForSomePaths);
  }

  /** Adds files that are loaded on every turn unless their front matter names paths. */
  public static AgentLayout readingRules(AgentLayout layout, List<Path> files) {
    return readingRules(layout, files, header -> !SOME_PATHS.matcher(header).find());
  }

  /** Adds files whose front matter says whether they are loaded on every turn. */
  public static AgentLayout readingRules(
      AgentLayout layout, List<Path> files, Predicate<String> always) {
    return with(
        layout,
        files,
        (sofar, file) ->
            always.test(FrontMatter.header(opening(file)))
                ? sofar.alsoReading(file)
                : sofar.alsoReadingForSomePaths(file));
  }

  /** Adds the skill roots at these relative paths of each folder. */
  public static AgentLayout loadingSkills(AgentLayout layout, List<Path> folders, String... roots) {
    return with(
        layout,
        folders.stream().flatMap(folder -> Stream.of(roots).map(folder::resolve)).toList(),
        AgentLayout::alsoLoadingSkillsFrom);
  }

  /** Returns the first 64 KiB of a file, or empty text if it cannot be read. */
  public static String opening(Path file) {
    if (!Files.isRegularFile(file)) {
      return "";
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(LONGEST_OPENING), UTF_8).replace("\uFEFF", "");
    } catch (IOException unreadable) {
      return "";
    }
  }

  private static AgentLayout with(
      AgentLayout layout, List<Path> paths, BiFunction<AgentLayout, Path, AgentLayout> add) {
    AgentLayout result = layout;
    for (Path path : paths) {
      result = add.apply(result, path);
    }
    return result;
  }
}
