package io.skillopt.memory;

import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.api.memory.MemoryStore;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A project's namespaces, on top of the root that all projects share.
 *
 * <p>They are those named {@code <folder>} or {@code <folder>__<branch>}, for any branch. A
 * folder's name does not tell two projects apart, so each entry is signed with its project's path,
 * and a namespace in which only a namesake has signed is the namesake's. This needs nothing of a
 * store but attributes. The DSH plugin's {@code memory-index.js} makes the same choice.
 */
final class ProjectScope implements Scope {
  /** The attribute that holds the real path of the project that wrote an entry. */
  static final String WRITTEN_BY = "writtenBy";

  private static final String BRANCH = "ref: refs/heads/";

  /** After {@code <folder>__}, these may as well be a namesake's hash or a longer folder's name. */
  private static final Pattern NOT_PLAINLY_A_BRANCH =
      Pattern.compile(Namespaces.HASH + "|_.*|.*__.*");

  private final Path folder;
  private final String realPath;
  private final MemoryStore store;

  ProjectScope(Path folder, String realPath, MemoryStore store) {
    this.folder = folder;
    this.realPath = realPath;
    this.store = store;
  }

  @Override
  public List<String> layers() throws IOException {
    List<String> layers = new ArrayList<>();
    boolean taken = false;
    for (String name : store.namespaces().stream().sorted().toList()) {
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
    layers.add(MemoryStore.ROOT);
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
        || (!namespace.contains("__") && claimants(namespace).isEmpty());
  }

  @Override
  public Author authorOf(MemoryEntry entry) {
    return signer(entry)
        .map(path -> isThis(path) ? Author.SELF : Author.OTHER)
        .orElse(Author.UNKNOWN);
  }

  @Override
  public Map<String, Object> signature() {
    return Map.of(WRITTEN_BY, realPath);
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
        .flatMap(entry -> signer(entry).stream())
        .distinct()
        .filter(path -> Namespaces.suffixes(name, path).findAny().isPresent())
        .toList();
  }

  private static Optional<String> signer(MemoryEntry entry) {
    return entry.attributes().get(WRITTEN_BY) instanceof String path
        ? Optional.of(path)
        : Optional.empty();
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
