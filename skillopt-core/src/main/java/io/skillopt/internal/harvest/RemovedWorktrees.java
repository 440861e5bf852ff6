package io.skillopt.internal.harvest;

import io.skillopt.api.source.SessionDigest;
import io.skillopt.support.Repository;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Recognises sessions from worktrees that git has forgotten. The folder must be gone and named
 * after the repository. Since a name proves little, the session must also have recorded a remote, a
 * commit or a branch that the repository has. Thread-safe.
 */
final class RemovedWorktrees {
  /** Branches that unrelated repositories have in common. */
  private static final Set<String> TRUNKS = Set.of("main", "master", "develop", "dev", "trunk");

  private final Repository repository;
  private final Pattern name;
  private final Map<String, Boolean> branches = new ConcurrentHashMap<>();
  private @Nullable Set<String> commits;

  RemovedWorktrees(Repository repository) {
    this.repository = repository;
    name =
        Pattern.compile(
            Pattern.quote(String.valueOf(repository.checkout().getFileName())) + "([-_.].*)?");
  }

  /** Returns whether a session in this real folder is worth reading to find out. */
  boolean mayInclude(Path folder) {
    for (Path part = folder; part != null; part = part.getParent()) {
      // What the folder's path shares with the checkout's says nothing about it.
      if (!repository.checkout().startsWith(part)
          && name.matcher(String.valueOf(part.getFileName())).matches()) {
        return Files.notExists(folder) && !liesInACheckout(folder, part);
      }
    }
    return false;
  }

  boolean includes(SessionDigest session) {
    if (!session.remote().isEmpty() && repository.hasRemote(session.remote())) {
      return true;
    }
    if (!session.commit().isEmpty() && commits().contains(session.commit())) {
      return true;
    }
    return session.remote().isEmpty()
        && !TRUNKS.contains(session.branch())
        && branches.computeIfAbsent(session.branch(), repository::hasSideBranch);
  }

  private static boolean liesInACheckout(Path folder, Path top) {
    for (Path part = folder; part != null && part.startsWith(top); part = part.getParent()) {
      if (Files.exists(part.resolve(".git"))) {
        return true;
      }
    }
    return false;
  }

  private synchronized Set<String> commits() {
    if (commits == null) {
      commits = repository.visitedCommits();
    }
    return commits;
  }
}
