package io.skillopt.internal.documents;

import io.skillopt.api.SkilloptException;
import io.skillopt.support.RealPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Follows symbolic links to the file that would really be written. */
public final class Links {
  private static final Pattern MARKDOWN = Pattern.compile("(?i).*\\.(md|mdc|mdx|markdown)");

  private Links() {}

  /** Returns where a path leads, also when the file, or a link's target, does not exist yet. */
  public static Path realPath(Path path) {
    try {
      return RealPaths.of(path);
    } catch (IOException e) {
      throw SkilloptException.failed(
          "unreadable_document", "cannot follow " + path + ": " + e.getMessage(), e);
    }
  }

  /**
   * Returns whether a path leads to a Markdown file, and not from inside the project to outside.
   */
  public static boolean isPlainDocument(Path project, Path file) {
    Path real = realPath(file);
    return MARKDOWN.matcher(String.valueOf(real.getFileName())).matches()
        && (!file.startsWith(project) || real.startsWith(realPath(project)));
  }

  /**
   * Refuses a link that passes another kind of file off as a document. A cloned repository could
   * otherwise have its AGENTS.md stand for a shell profile or a git hook.
   */
  static void refuseDisguise(Path project, Path file) {
    Path real = realPath(file);
    String name = String.valueOf(real.getFileName());
    boolean besideIt = realPath(project).equals(real.getParent());
    if (Files.isSymbolicLink(file) && !besideIt && !MARKDOWN.matcher(name).matches()) {
      throw SkilloptException.refused(
          "unsafe_target",
          file + " links to " + real + ", which is not a Markdown file; remove or change the link");
    }
  }
}
