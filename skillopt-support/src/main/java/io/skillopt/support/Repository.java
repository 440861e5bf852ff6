package io.skillopt.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A git repository as seen from one of its checkouts, read from git's files without running git.
 *
 * <p>Those files may have come with somebody else's archive. So a checkout is tied to a repository
 * elsewhere only if that repository names the checkout too, and what cannot be read ties nothing.
 * All paths are real paths.
 */
public final class Repository {
  private static final String GIT = ".git";
  private static final String WORKTREES = "worktrees";
  private static final int MAX_BYTES = 4 << 20;

  private final Path checkout;

  /** The folder of refs and objects that all checkouts share. */
  private final Path shared;

  private Repository(Path checkout, Path shared) {
    this.checkout = checkout;
    this.shared = shared;
  }

  /**
   * Returns the nearest repository at or above a folder, which need not exist. The search stops
   * short of the home, so a home that is kept in git holds no project. Nor does a repository that
   * somebody else has put above the folder, as anyone may in a shared temporary folder.
   */
  public static Optional<Repository> around(Path folder, Path home) {
    Path realHome = RealPaths.orSame(home);
    Path start = RealPaths.orSame(folder);
    for (Path top = start; top != null && !realHome.startsWith(top); top = top.getParent()) {
      if (Files.exists(top.resolve(GIT), LinkOption.NOFOLLOW_LINKS)) {
        boolean foreign = !top.equals(start) && ownersDiffer(top.resolve(GIT), start);
        return foreign ? Optional.empty() : Optional.of(new Repository(top, sharedFolder(top)));
      }
    }
    return Optional.empty();
  }

  /**
   * Returns what tells the repository of a main checkout from any other under whatever name, or
   * empty text. Git writes this file once, and only moving it keeps both its time and its inode.
   */
  public static String mark(Path top) {
    try {
      BasicFileAttributes file =
          Files.readAttributes(top.resolve(GIT).resolve("description"), BasicFileAttributes.class);
      return file.fileKey() == null ? "" : file.fileKey() + " " + file.lastModifiedTime();
    } catch (IOException none) {
      return "";
    }
  }

  /** Returns the top folder of this checkout. */
  public Path checkout() {
    return checkout;
  }

  /** Returns the top of the main checkout. In a bare repository, each checkout is its own. */
  public Path mainCheckout() {
    if (shared.equals(checkout.resolve(GIT))) {
      return checkout;
    }
    Path parent = shared.getParent();
    if (parent != null && shared.endsWith(GIT) && !config(shared, "bare").contains("true")) {
      return parent;
    }
    return namedCheckout(shared).orElse(checkout);
  }

  /** Returns the place in the main checkout that matches a real path in this one. */
  public Path inMainCheckout(Path path) {
    return mainCheckout().resolve(checkout.relativize(path));
  }

  /** Returns the linked worktrees, with those whose folder is gone but which git still lists. */
  public List<Path> worktrees() {
    List<Path> found = new ArrayList<>();
    for (Path entry : files(shared.resolve(WORKTREES), 2)) {
      Path admin = entry.getParent();
      if (admin != null && entry.endsWith("gitdir")) {
        listedCheckout(admin)
            .filter(top -> Files.notExists(top) || sharedFolder(top).equals(shared))
            .ifPresent(found::add);
      }
    }
    return found;
  }

  /** Returns whether a branch was made here, and is not the one that the main checkout is on. */
  public boolean hasSideBranch(String name) {
    String ref = "refs/heads/" + name;
    return !text(shared.resolve("HEAD")).equals("ref: " + ref)
        && (files(shared.resolve("refs/heads"), Integer.MAX_VALUE).stream()
                .anyMatch(file -> shared.relativize(file).toString().replace('\\', '/').equals(ref))
            || text(shared.resolve("packed-refs")).lines().anyMatch(l -> l.endsWith(" " + ref)));
  }

  /** Returns the commits that a local branch or the main checkout has been on, by git's logs. */
  public Set<String> visitedCommits() {
    List<Path> logs = new ArrayList<>(files(shared.resolve("logs/refs/heads"), Integer.MAX_VALUE));
    logs.add(shared.resolve("logs/HEAD"));
    return logs.stream()
        .flatMap(log -> text(log).lines())
        .map(line -> line.split(" ", 3))
        .filter(fields -> fields.length == 3)
        .map(fields -> fields[1])
        .collect(Collectors.toSet());
  }

  /** Returns whether one of the remotes has this address, over any protocol. */
  public boolean hasRemote(String url) {
    return config(shared, "url").stream().map(Repository::address).anyMatch(address(url)::equals);
  }

  /** Returns a remote's host and path, without its protocol, user, port or ending. */
  private static String address(String url) {
    return url.toLowerCase(Locale.ROOT)
        .replaceFirst("^[a-z+]+://(?:[^/]*@)?([^/:]*)(?::\\d+)?", "$1")
        .replaceFirst("^(?:[^/:]*@)?([^/:]+):/?", "$1/")
        .replaceFirst("(?:\\.git)?/?$", "");
  }

  private static boolean ownersDiffer(Path a, Path b) {
    try {
      return !Files.getOwner(a, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(b));
    } catch (IOException | UnsupportedOperationException unknown) {
      return false;
    }
  }

  /** A checkout whose tie is not confirmed gets a folder of its own, in which nothing is found. */
  private static Path sharedFolder(Path top) {
    Path own = top.resolve(GIT);
    Optional<Path> target = pointedTo(top);
    if (target.isEmpty()) {
      return Files.isSymbolicLink(own) ? own.resolve("unconfirmed") : own;
    }
    Path list = target.get().getParent();
    Path shared = list != null && list.endsWith(WORKTREES) ? list.getParent() : null;
    if (shared != null && listedCheckout(target.get()).equals(Optional.of(top))) {
      return shared;
    }
    return namedCheckout(target.get()).equals(Optional.of(top)) ? target.get() : own;
  }

  /** Returns the folder that a checkout's {@code .git} file names. */
  private static Optional<Path> pointedTo(Path top) {
    String text = text(top.resolve(GIT));
    return text.startsWith("gitdir:")
        ? resolve(top, text.substring("gitdir:".length()).strip())
        : Optional.empty();
  }

  /** Returns the checkout that an entry in a repository's list of worktrees names. */
  private static Optional<Path> listedCheckout(Path admin) {
    return resolve(admin, text(admin.resolve("gitdir")))
        .filter(file -> file.endsWith(GIT))
        .map(Path::getParent);
  }

  /** Returns the checkout that a submodule's repository names, if that points back. */
  private static Optional<Path> namedCheckout(Path shared) {
    return config(shared, "worktree").stream()
        .findFirst()
        .flatMap(path -> resolve(shared, path))
        .filter(top -> pointedTo(top).equals(Optional.of(shared)));
  }

  private static List<String> config(Path shared, String key) {
    return Pattern.compile("(?im)^[ \\t]*" + key + "[ \\t]*=[ \\t]*\"?([^\"\\r\\n]*)")
        .matcher(text(shared.resolve("config")))
        .results()
        .map(match -> match.group(1).strip())
        .toList();
  }

  private static Optional<Path> resolve(Path base, String path) {
    try {
      return path.isEmpty() ? Optional.empty() : Optional.of(RealPaths.of(base.resolve(path)));
    } catch (IOException | InvalidPathException e) {
      return Optional.empty();
    }
  }

  private static List<Path> files(Path folder, int depth) {
    try (Stream<Path> files = Files.find(folder, depth, (path, kind) -> kind.isRegularFile())) {
      return files.sorted().toList();
    } catch (IOException | UncheckedIOException e) {
      return List.of();
    }
  }

  private static String text(Path file) {
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      return "";
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(MAX_BYTES), UTF_8).replace("\uFEFF", "").strip();
    } catch (IOException e) {
      return "";
    }
  }
}
