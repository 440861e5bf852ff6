package io.skillopt.memory;

import io.skillopt.api.Context;
import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.api.memory.MemoryStore;
import io.skillopt.support.RealPaths;
import io.skillopt.support.Repository;
import io.skillopt.support.memory.Origins;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A project's namespaces, on top of the root that all projects share.
 *
 * <p>They are those named {@code <folder>} or {@code <folder>__<branch>}, for any branch. A
 * folder's name does not tell two projects apart, so each entry is signed with its project's path,
 * and a namespace in which only a namesake has signed is the namesake's. This needs nothing of a
 * store but attributes. The mark of its repository goes with the path, so that a renamed project
 * finds what it wrote under its old name.
 *
 * <p>Outside git nothing marks a project's top, so a folder also has the namespaces of the folders
 * that it lies in, short of the home. The DSH plugin's {@code memory-index.js} makes the same
 * choices.
 */
final class ProjectScope implements Scope {
  /** After {@code <folder>__}, these may as well be a namesake's hash or a longer folder's name. */
  private static final Pattern NOT_PLAINLY_A_BRANCH =
      Pattern.compile(Namespaces.HASH + "|_.*|.*__.*");

  private final Path folder;
  private final String realPath;
  private final MemoryStore store;
  private final String mark;
  private final Set<String> formerPaths;

  /** The sub-folder or worktree that the call comes from. */
  private final Path here;

  /** The nearest first. There are none in a git repository. */
  private final List<ProjectScope> enclosing = new ArrayList<>();

  private ProjectScope(Path folder, Path here, MemoryStore store) throws IOException {
    this.folder = folder;
    this.here = here;
    this.store = store;
    realPath = RealPaths.orSame(folder).toString();
    mark = Repository.mark(folder);
    formerPaths = Checkout.formerPaths(mark, store);
  }

  static ProjectScope of(Context context, MemoryStore store) throws IOException {
    ProjectScope scope = new ProjectScope(context.project(), context.workingDirectory(), store);
    if (Repository.around(context.project(), context.home()).isEmpty()) {
      Path realHome = RealPaths.orSame(context.home());
      for (Path above = RealPaths.orSame(context.project()).getParent();
          above != null && !realHome.startsWith(above);
          above = above.getParent()) {
        scope.enclosing.add(new ProjectScope(above, above, store));
      }
    }
    return scope;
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
    // The DSH memory plugin and the first release name one after the sub-folder or worktree itself.
    List<String> local = new ArrayList<>();
    for (String name : here.equals(folder) ? List.<String>of() : onThisBranch(here.toString())) {
      if (names.contains(name) && !name.equals(MemoryStore.ROOT) && claimants(name).isEmpty()) {
        local.add(name);
      }
    }
    if (layers.isEmpty() && (taken || !local.isEmpty())) {
      // The user has asked for this folder's entries not to be shared, in a name it cannot keep.
      layers.add(own());
    }
    if (layers.size() > 1) {
      List<String> current = onThisBranch();
      layers.sort(Comparator.comparing(name -> !current.contains(name)));
    }
    layers.addAll(local);
    return layers;
  }

  @Override
  public String own() {
    return own(realPath);
  }

  private static String own(String path) {
    return Namespaces.unique(Namespaces.folderName(path), path);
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
        || ((!enclosing.isEmpty() || !here.equals(folder)) && layers().contains(namespace));
  }

  @Override
  public Author authorOf(MemoryEntry entry) {
    boolean shared = entry.namespace().equals(MemoryStore.ROOT);
    boolean namedAfterIt =
        Stream.concat(Stream.of(this), enclosing.stream())
            .anyMatch(scope -> scope.suffixes(entry.namespace()).findAny().isPresent());
    return Origins.project(entry)
        .map(path -> isThis(path) || (!shared && isNested(path)) ? Author.SELF : Author.OTHER)
        .orElse(!shared && namedAfterIt ? Author.SELF : Author.UNKNOWN);
  }

  /** Returns whether one of this folder and another lies in the other. */
  private boolean isNested(String path) {
    return path.startsWith(realPath + File.separator)
        || enclosing.stream().anyMatch(outer -> outer.isThis(path));
  }

  @Override
  public void sign(Map<String, Object> attributes) {
    attributes.put(Origins.PROJECT, realPath);
    if (!mark.isEmpty()) {
      Map<String, @Nullable Object> marks =
          new LinkedHashMap<>(JsonFiles.object(attributes.get(Checkout.MARKS)));
      marks.put(realPath, mark);
      attributes.put(Checkout.MARKS, marks);
    }
  }

  private boolean owns(String name) throws IOException {
    if (name.equals(MemoryStore.ROOT) || TenantScope.isOfATenant(name)) {
      return false;
    }
    if (name.equals(own()) || formerPaths.stream().map(ProjectScope::own).anyMatch(name::equals)) {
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
        .flatMap(entry -> Origins.project(entry).stream())
        .distinct()
        .filter(path -> Namespaces.suffixes(name, path).findAny().isPresent())
        .toList();
  }

  /** A folder of the same name that is gone is taken for this project before it moved. */
  private boolean isThis(String path) {
    return path.equals(realPath)
        || formerPaths.contains(path)
        || (Namespaces.folderName(path).equals(Namespaces.folderName(realPath))
            && !new File(path).exists()
            && Files.exists(folder));
  }

  private Stream<String> suffixes(String name) {
    return paths().flatMap(path -> Namespaces.suffixes(name, path));
  }

  private Stream<String> paths() {
    return Stream.concat(Stream.of(folder.toString(), realPath), formerPaths.stream()).distinct();
  }

  private List<String> onThisBranch() {
    return paths().flatMap(path -> onThisBranch(path).stream()).toList();
  }

  private List<String> onThisBranch(String path) {
    return Namespaces.spellings(Namespaces.folderName(path) + Checkout.branchSuffix(here)).toList();
  }
}
