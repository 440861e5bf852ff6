package io.skillopt.skills;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.support.AtomicFiles;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;

/** A skill's Markdown file, exactly as it is on disk. */
record SkillFile(Path path, String text) {
  static final String BOM = "\uFEFF";

  private static final int MAX_BYTES = 2 << 20;

  static SkillFile read(Path path) throws MalformedSkillException {
    List<Path> siblings = SkillPaths.children(SkillPaths.parent(path));
    if (!Files.isRegularFile(path)) {
      throw new MalformedSkillException(0, path + " does not exist" + hint(siblings));
    }
    if (!SkillPaths.name(path).toLowerCase(Locale.ROOT).endsWith(".md")) {
      throw new MalformedSkillException(
          0, path + " is not a Markdown file; name a skill's folder (unzip a package first)");
    }
    try {
      if (Files.size(path) > MAX_BYTES) {
        throw new MalformedSkillException(
            0, path + " is larger than 2 MiB; move reference text to other files");
      }
      return new SkillFile(path, Files.readString(path));
    } catch (CharacterCodingException e) {
      throw new MalformedSkillException(0, path + " is not UTF-8 text; save it as UTF-8");
    } catch (IOException e) {
      throw new MalformedSkillException(0, path + " cannot be read; check its permissions");
    }
  }

  private static String hint(List<Path> siblings) {
    for (Path sibling : siblings) {
      if (SkillPaths.name(sibling).equalsIgnoreCase(SkillPaths.SKILL_FILE)
          && Files.isRegularFile(sibling)) {
        return "; rename " + SkillPaths.name(sibling) + " to " + SkillPaths.SKILL_FILE;
      }
    }
    boolean isRoot =
        siblings.stream().anyMatch(each -> Files.exists(each.resolve(SkillPaths.SKILL_FILE)));
    return isRoot ? "; this folder holds skills, so name those (FOLDER/*)" : "";
  }

  Path folder() {
    return SkillPaths.parent(path);
  }

  /** Returns whether it is a folder's SKILL.md and not DSH's single-file form. */
  boolean hasOwnFolder() {
    return path.endsWith(SkillPaths.SKILL_FILE);
  }

  /** Replaces the file in one step, keeping its permissions and any link to it. */
  SkillFile replace(String newText) {
    try {
      AtomicFiles.replace(path, newText.getBytes(UTF_8));
      return new SkillFile(path, newText);
    } catch (IOException e) {
      throw SkillPaths.cannotWrite(path, e);
    }
  }

  /** Copies the file to a new name that no host loads as a skill. */
  Path backUp() {
    Path backup = path.resolveSibling(SkillPaths.name(path) + ".bak");
    for (int n = 2; Files.exists(backup, LinkOption.NOFOLLOW_LINKS); n++) {
      backup = path.resolveSibling(SkillPaths.name(path) + "." + n + ".bak");
    }
    try {
      return Files.copy(path, backup, StandardCopyOption.COPY_ATTRIBUTES);
    } catch (IOException e) {
      throw SkillPaths.cannotWrite(backup, e);
    }
  }
}
