package io.skillopt.memory;

import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.api.memory.MemoryStore;
import io.skillopt.support.RealPaths;
import io.skillopt.support.Repository;
import io.skillopt.support.memory.Signatures;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A project's namespaces, on top of the root that all projects share.
 *
 * <p>They are those named {@code <folder>} or {@code <folder>__<branch>}, for any branch. A
 * folder's name does not tell two projects apart, so each entry is signed with its project's path,
 * and a namespace in which only a namesake has signed is the namesake's. This needs nothing of a
 * store but attributes.
 *
 * <p>Outside git nothing marks a project's top, so a folder also has the namespaces of the folders
 * that it lies in, short of the home. The DSH plugin's {@code memory-index.js} makes the same
 * choices.
 */
final class ProjectScope implements Scope {
  private static final String BRANCH = "ref: refs/heads/";

  /** After {@code <folder>__}, these may as well be a namesake's hash or a longer folder's name. */
  private static final Pattern NOT_PLAINLY_A_BRANCH =
      Pattern.compile(Namespaces.HASH + "|_.*|.*__.*");

  private final Path folder;
  private final String realPath;
  private final MemoryStore store;

  /** The nearest first. There are none in a git repository. */
  private final List<ProjectScope> enclosing;

  private ProjectScope(Path folder, MemoryStore store, List<ProjectScope> enclosing) {
    this.folder = folder;
    this.store = store;
    this.enclosing = enclosing;
    realPath = RealPaths.orSame(folder).toString();
  }

  static ProjectScope of(Path folder, Path home, MemoryStore store) {
    List<ProjectScope> enclosing = new ArrayList<>();
    if (Repository.around(folder, home).isEmpty()) {
      Path realHome = RealPaths.orSame(home);
      for (Path above = RealPaths.orSame(folder).getParent();
          above != null && !realHome.startsWith(above);
          above = above.getParent()) {
        enclosing.add(new ProjectScope(above, store, List.of()));
      }
    }
    return new ProjectScope(folder, store, enclosing);
  }

  @Override
  public List<String> layers() throws IOException {
    List<String> names = store.namespaces().stream().sorted().toList();
    Set<String> layers = new LinkedHashSet<>(ownLayers(names));
    for (ProjectScope outer : enclosing) {
      for (String name : names) {
        if (outer.owns(name)) {
          layers.add(name);
        }
      }
    }
    layers.add(MemoryStore.ROOT);
    return List.copyOf(layers);
  }

  private List<String> ownLayers(List<String> names) throws IOException {
    List<String> layers = new ArrayList<>();
    boolean taken = false;
    for (String name : names) {
      if (owns(name)) {
        layers.add(name);
      } else {
        taken |= isPlainlyNamedAfterIt(name);
      }
    }
    if (layers.isEmpty() && taken) {
      // The user has asked for this folder's entries not to be shared, and a namesake came first.
      layers.add(own());
    }
    if (layers.size() > 1) {
      List<String> current = onThisBranch();
      layers.sort(Comparator.comparing(name -> !current.contains(name)));
    }
    return layers;
  }

  @Override
  public String own() {
    return Namespaces.unique(Namespaces.folderName(realPath), realPath);
  }

  @Override
  public String resolve(String name) {
    return name;
  }

  /** A model reaches the project's namespaces, and those that are named after no project. */
  @Override
  public boolean reaches(String namespace, boolean asOperator) throws IOException {
    return asOperator
        || namespace.equals(MemoryStore.ROOT)
        || owns(namespace)
        || (!namespace.contains("__") && claimants(namespace).isEmpty())
        || (!enclosing.isEmpty() && layers().contains(namespace));
  }

  @Override
  public Author authorOf(MemoryEntry entry) {
    return Signatures.of(entry)
        .map(
            path ->
                isThis(path) || (!entry.namespace().equals(MemoryStore.ROOT) && isNested(path))
                    ? Author.SELF
                    : Author.OTHER)
        .orElse(Author.UNKNOWN);
  }

  /** Returns whether one of this folder and another lies in the other. */
  private boolean isNested(String path) {
    return path.startsWith(realPath + File.separator)
        || enclosing.stream().anyMatch(outer -> outer.isThis(path));
  }

  @Override
  public Optional<String> signature() {
    return Optional.of(realPath);
  }

  private boolean owns(String name) throws IOException {
    if (name.equals(MemoryStore.ROOT) || TenantScope.isOfATenant(name)) {
      return false;
    }
    if (name.equals(own())) {
      return true;
    }
    if (suffixes(name).findAny().isEmpty()) {
      return false;
    }
    List<String> claimants = claimants(name);
    return claimants.isEmpty()
        ? isPlainlyNamedAfterIt(name) || onThisBranch().contains(name)
        : claimants.stream().anyMatch(this::isThis);
  }

  private boolean isPlainlyNamedAfterIt(String name) {
    return !name.equals(MemoryStore.ROOT)
        && suffixes(name).anyMatch(suffix -> !NOT_PLAINLY_A_BRANCH.matcher(suffix).matches());
  }

  /** Returns the projects that have written to a namespace that is named after them. */
  private List<String> claimants(String name) throws IOException {
    return store.list(name).stream()
        .flatMap(entry -> Signatures.of(entry).stream())
        .distinct()
        .filter(path -> Namespaces.suffixes(name, path).findAny().isPresent())
        .toList();
  }

  /** A folder of the same name that is gone is taken for this project before it moved. */
  private boolean isThis(String path) {
    return path.equals(realPath)
        || (Namespaces.folderName(path).equals(Namespaces.folderName(realPath))
            && !new File(path).exists()
            && Files.exists(folder));
  }

  private Stream<String> suffixes(String name) {
    return paths().flatMap(path -> Namespaces.suffixes(name, path));
  }

  private Stream<String> paths() {
    return Stream.of(folder.toString(), realPath).distinct();
  }

  private List<String> onThisBranch() throws IOException {
    String suffix = branchSuffix();
    return paths()
        .flatMap(path -> Namespaces.spellings(Namespaces.folderName(path) + suffix))
        .toList();
  }

  private String branchSuffix() throws IOException {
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
  }
}
