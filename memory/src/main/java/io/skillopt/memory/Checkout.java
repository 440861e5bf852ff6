package io.skillopt.memory;

import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.api.memory.MemoryStore;
import io.skillopt.support.Repository;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What git's files tell of a project. What cannot be read tells nothing. */
final class Checkout {
  /**
   * The attribute that holds, by the path of each project that wrote an entry, its {@link
   * Repository#mark}.
   */
  static final String MARKS = "repositories";

  private static final String BRANCH = "ref: refs/heads/";

  private Checkout() {}

  /** Returns {@code __<branch>}, or empty text for a folder that is on none. */
  static String branchSuffix(Path folder) {
    try {
      for (Path top = folder; top != null; top = top.getParent()) {
        Path git = top.resolve(".git");
        if (Files.isRegularFile(git)) {
          git = top.resolve(Files.readString(git).replaceFirst("^gitdir:", "").strip());
        }
        if (Files.isRegularFile(git.resolve("HEAD"))) {
          String head = Files.readString(git.resolve("HEAD")).strip();
          return head.startsWith(BRANCH) ? "__" + head.substring(BRANCH.length()) : "";
        }
      }
      return "";
    } catch (IOException | InvalidPathException damaged) {
      return "";
    }
  }

  /** Returns the paths, now gone, from which the repository with this mark has written. */
  static Set<String> formerPaths(String mark, MemoryStore store) throws IOException {
    Set<String> paths = new TreeSet<>();
    for (String name : mark.isEmpty() ? List.<String>of() : store.namespaces()) {
      if (!TenantScope.isOfATenant(name)) {
        for (MemoryEntry entry :
            Folder.unlessDamaged(() -> store.list(name), List.<MemoryEntry>of())) {
          JsonFiles.object(entry.attributes().get(MARKS))
              .forEach(
                  (path, its) -> {
                    if (mark.equals(its)) {
                      paths.add(path);
                    }
                  });
        }
      }
    }
    paths.removeIf(path -> new File(path).exists());
    return paths;
  }
}
