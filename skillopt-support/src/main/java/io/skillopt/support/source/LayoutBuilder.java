package io.skillopt.support.source;

import io.skillopt.api.source.AgentLayout;
import io.skillopt.support.FrontMatter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Builds an {@link AgentLayout} from lists of files and folders. */
public final class LayoutBuilder {
  private static final Pattern SOME_PATHS =
      Pattern.compile("(?m)^(?:applyTo|paths) *:(?! *[\"']?\\*\\*(?:/\\*)?[\"']?\\s*$)");

  private AgentLayout layout;

  /** Starts from the places to write to, as {@link AgentLayout#of} does. */
  public LayoutBuilder(Path instructionFile, Path skillRoot) {
    layout = AgentLayout.of(instructionFile, skillRoot);
  }

  /** Adds files that are loaded on every turn. */
  public LayoutBuilder reading(List<Path> files) {
    files.forEach(file -> layout = layout.alsoReading(file));
    return this;
  }

  /** Adds the user's own file, which is loaded on every turn and takes their personal rules. */
  public LayoutBuilder personal(Path file) {
    layout = layout.alsoReading(file).withPersonalFile(file);
    return this;
  }

  /** Adds files that are loaded only for some paths. */
  public LayoutBuilder forSomePaths(List<Path> files) {
    files.forEach(file -> layout = layout.alsoReadingForSomePaths(file));
    return this;
  }

  /** Adds files that are loaded on every turn unless their front matter names paths. */
  public LayoutBuilder rules(List<Path> files) {
    return rules(files, SOME_PATHS.asPredicate().negate());
  }

  /** Adds files whose front matter says whether they are loaded on every turn. */
  public LayoutBuilder rules(List<Path> files, Predicate<String> always) {
    for (Path file : files) {
      layout =
          always.test(FrontMatter.header(FileSearch.opening(file)))
              ? layout.alsoReading(file)
              : layout.alsoReadingForSomePaths(file);
    }
    return this;
  }

  /** Adds the skill roots at these relative paths of each folder. */
  public LayoutBuilder skills(List<Path> folders, String... roots) {
    for (Path folder : folders) {
      for (String root : roots) {
        layout = layout.alsoLoadingSkillsFrom(folder.resolve(root));
      }
    }
    return this;
  }

  /** Says which file takes the rules of a folder inside the project. */
  public LayoutBuilder folderFiles(UnaryOperator<Path> file) {
    layout =
        layout.withFolderFiles(
            folder -> Optional.of(AgentLayout.FolderFile.of(file.apply(folder), "")));
    return this;
  }

  public AgentLayout build() {
    return layout;
  }
}
