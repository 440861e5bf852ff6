package io.skillopt.internal.harvest;

import io.skillopt.api.Setting;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.source.SessionDigest;
import io.skillopt.internal.domain.Workspace;
import io.skillopt.support.RealPaths;
import io.skillopt.support.Repository;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Whose sessions are wanted: those in the chosen folders and below them, never above, and those in
 * the same places of the repository's worktrees. A folder matches by the name it was recorded under
 * or by where that name leads. Thread-safe.
 */
final class Scope {
  /**
   * What a folder alone tells.
   *
   * @param candidates the repositories of which it may be a removed worktree
   */
  private record Match(boolean certain, List<RemovedWorktrees> candidates) {
    static final Match YES = new Match(true, List.of());
    static final Match NO = new Match(false, List.of());
  }

  private final boolean everything;
  private final Set<Path> roots = new LinkedHashSet<>();
  private final List<RemovedWorktrees> removed = new ArrayList<>();
  private final Map<String, Match> answers = new ConcurrentHashMap<>();
  private final Path home;

  Scope(Workspace workspace, List<String> chosen) {
    home = workspace.home();

    boolean all = false;
    for (String entry : chosen.isEmpty() ? List.of("invoked") : chosen) {
      if (entry.equalsIgnoreCase("all")) {
        all = true;
      } else {
        add(entry.equalsIgnoreCase("invoked") ? workspace.project() : folder(workspace, entry));
      }
    }
    everything = all;
  }

  /** A linked worktree that is chosen for itself brings no other with it. */
  private void add(Path root) {
    Path real = RealPaths.orSame(root);
    roots.add(root);
    roots.add(real);
    Repository repository = Repository.around(real, home).orElse(null);
    if (repository != null && repository.checkout().equals(repository.mainCheckout())) {
      Path inside = repository.checkout().relativize(real);
      repository.worktrees().forEach(worktree -> roots.add(worktree.resolve(inside)));
      if (real.equals(repository.checkout())) {
        removed.add(new RemovedWorktrees(repository));
      }
    }
  }

  /** A bare word that is no folder is far more likely a mistyped scope than a deleted project. */
  private static Path folder(Workspace workspace, String entry) {
    Path root = workspace.resolve(Setting.path("projects", "").parse(entry));
    if (entry.chars().allMatch(Character::isLetter) && !Files.isDirectory(root)) {
      throw SkilloptException.refused(
          "invalid_config",
          "projects (--scope) must be invoked, all or a list of folders; "
              + root
              + " is no folder");
    }
    return root;
  }

  /** Returns whether sessions in a folder may be wanted. */
  boolean mayInclude(String folder) {
    Match match = match(folder);
    return match.certain || !match.candidates.isEmpty();
  }

  boolean includes(SessionDigest session) {
    Match match = match(session.project());
    return match.certain || match.candidates.stream().anyMatch(each -> each.includes(session));
  }

  private Match match(String folder) {
    return everything ? Match.YES : answers.computeIfAbsent(folder, this::examine);
  }

  private Match examine(String folder) {
    try {
      Path path = home.getFileSystem().getPath(folder).normalize();
      if (!path.isAbsolute()) {
        return Match.NO;
      }
      Path real = RealPaths.orSame(path);
      for (Path root : roots) {
        if ((path.startsWith(root) || real.startsWith(root))
            && !isInAnotherRepository(real, root)) {
          return Match.YES;
        }
      }
      return new Match(false, removed.stream().filter(each -> each.mayInclude(real)).toList());
    } catch (InvalidPathException e) {
      return Match.NO;
    }
  }

  /** A repository that was cloned into another is a project of its own; a submodule is not. */
  private boolean isInAnotherRepository(Path folder, Path root) {
    Optional<Path> outer = Repository.around(root, home).map(Repository::mainCheckout);
    return outer.isPresent()
        && Repository.around(folder, home)
            .map(Repository::mainCheckout)
            .filter(inner -> !inner.equals(outer.get()) && Files.isDirectory(inner.resolve(".git")))
            .isPresent();
  }

  @Override
  public String toString() {
    return everything ? "all" : roots.toString();
  }
}
