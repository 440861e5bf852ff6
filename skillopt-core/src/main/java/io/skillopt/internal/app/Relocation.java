package io.skillopt.internal.app;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.skillopt.api.SkilloptException;
import io.skillopt.internal.adopt.StagingArea;
import io.skillopt.internal.peer.StagingFiles;
import io.skillopt.internal.store.Binding;
import io.skillopt.internal.store.ProjectLock;
import io.skillopt.internal.store.RuleBook;
import io.skillopt.internal.store.StateFolder;
import io.skillopt.internal.store.StoredFile;
import io.skillopt.support.AtomicFiles;
import io.skillopt.support.Hashes;
import io.skillopt.support.Json;
import io.skillopt.support.RealPaths;
import io.skillopt.support.Repository;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Lets a project's state follow it to a new path. A state is taken for this project's only if
 * nothing is at its own path now, and it knows this very repository or one of the staging folders
 * here.
 */
final class Relocation {
  private static final Set<String> PATH_KEYS = Set.of("path", "real_path", "staging");

  /** Where a state's project is and has been. {@code mark} tells its repository from any other. */
  private record Whereabouts(Path now, String mark, List<Path> paths) {}

  private static final Binding<Whereabouts> WHEREABOUTS = new Binding<>(Whereabouts.class);

  private Relocation() {}

  /** Notes in the state where its project is, for the day that it moves. */
  static void remember(Host host) throws IOException {
    Path project = host.context().project();
    if (host.stateDir().getFileSystem().equals(FileSystems.getDefault())) {
      Optional<Whereabouts> known = whereabouts(host.state());
      String mark = Repository.mark(project);
      if (known.filter(it -> it.mark().equals(mark)).isEmpty()) {
        noteWhere(host.state(), project, known.map(Whereabouts::paths).orElse(List.of()));
      }
    }
  }

  /** Moves the state here, if this project has none and used to be somewhere else. */
  @SuppressWarnings("try") // The lock is held, not used.
  static void follow(Host host) throws IOException {
    Path project = host.context().project();
    Optional<Path> former =
        Files.exists(host.stateDir())
            ? Optional.empty()
            : claimedPath(host, new StagingArea(project));
    if (former.isEmpty()) {
      return;
    }
    StateFolder old = new StateFolder(host.stateDirOf(former.get()), host::warn);
    try (ProjectLock lock =
            ProjectLock.tryTake(old)
                .orElseThrow(
                    () ->
                        SkilloptException.failed(
                            "already_running",
                            "a run is still at work on "
                                + former.get()
                                + "; try again when it has finished"));
        Stream<Path> files = Files.walk(old.path(), 2)) {
      // The folder is renamed last, so that a run which is cut short starts over.
      for (Path file :
          files
              .filter(
                  path ->
                      path.getFileName()
                          .toString()
                          .matches("(ledger|lessons|trials|nights|journal)\\.json(\\.spare)?"))
              .toList()) {
        rewrite(file, former.get(), project);
      }
      List<Path> paths = new ArrayList<>(formerPaths(old));
      paths.add(former.get());
      noteWhere(old, project, paths);
    }
    Files.move(old.path(), host.stateDir());
    host.warn(
        "the project has moved from " + former.get() + "; its rules and history have followed");
    followSchedule(host, former.get(), old.path());
    try {
      new Guard(host).followMove(old.path());
    } catch (SkilloptException e) {
      host.warn(
          "its enforced rules could not follow; run `skillopt enforce` again: " + e.getMessage());
    }
  }

  /**
   * Returns where the project used to be, as long as no other has taken that place. Its sessions
   * there still count.
   */
  static List<Path> formerPaths(StateFolder state) throws IOException {
    return whereabouts(state).map(Whereabouts::paths).orElse(List.of()).stream()
        .filter(Files::notExists)
        .toList();
  }

  private static Optional<Whereabouts> whereabouts(StateFolder state) throws IOException {
    return moves(state).read(WHEREABOUTS::read);
  }

  private static void noteWhere(StateFolder state, Path project, List<Path> former)
      throws IOException {
    moves(state)
        .write(WHEREABOUTS.write(new Whereabouts(project, Repository.mark(project), former)));
  }

  private static StoredFile moves(StateFolder state) {
    return state.file("moves.json", "skillopt.moves", 1);
  }

  private static Optional<Path> claimedPath(Host host, StagingArea area) throws IOException {
    String mark = Repository.mark(host.context().project());
    List<Path> nights = area.nights();
    List<Whereabouts> lost = mark.isEmpty() && nights.isEmpty() ? List.of() : lostProjects(host);
    for (Path night : nights) {
      Optional<String> manifest =
          area.read(night.resolve(StagingArea.MANIFEST)).map(Hashes::sha256);
      for (Path former :
          Stream.concat(
                  StagingFiles.projectOf(area, night).filter(Files::notExists).stream(),
                  lost.stream().map(Whereabouts::now))
              .toList()) {
        if (RuleBook.open(new StateFolder(host.stateDirOf(former), host::warn))
            .folder(StagingArea.name(night))
            .filter(known -> manifest.filter(known.hashes()::containsValue).isPresent())
            .isPresent()) {
          return Optional.of(former);
        }
      }
    }
    List<Whereabouts> same =
        lost.stream().filter(it -> !mark.isEmpty() && it.mark().equals(mark)).toList();
    return same.size() == 1 ? Optional.of(same.get(0).now()) : Optional.empty();
  }

  /** Returns the projects that have state, and are no longer where it says. */
  private static List<Whereabouts> lostProjects(Host host) throws IOException {
    Path all = Objects.requireNonNull(host.stateDir().getParent());
    List<Whereabouts> lost = new ArrayList<>();
    try (Stream<Path> states = Files.isDirectory(all) ? Files.list(all) : Stream.of()) {
      for (Path state : states.sorted().toList()) {
        try {
          whereabouts(new StateFolder(state, damage -> {}))
              .filter(it -> Files.notExists(it.now()) && host.stateDirOf(it.now()).equals(state))
              .ifPresent(lost::add);
        } catch (IOException | SkilloptException e) {
          // Another project's state must never stop this one.
        }
      }
    }
    return lost;
  }

  private static void rewrite(Path file, Path from, Path to) throws IOException {
    try {
      Map<Path, Path> roots = new LinkedHashMap<>(Map.of(from, to));
      roots.putIfAbsent(RealPaths.orSame(from), RealPaths.orSame(to));
      AtomicFiles.write(
          file,
          Json.pretty(
              Json.parse(Files.readAllBytes(file))
                  .mapTexts(PATH_KEYS, (key, text) -> moved(key, text, roots))));
    } catch (JsonProcessingException e) {
      // Whoever reads it next reports the damage.
    }
  }

  private static Object moved(String key, String text, Map<Path, Path> roots) {
    for (Map.Entry<Path, Path> root : roots.entrySet()) {
      if (Path.of(text).startsWith(root.getKey())) {
        return (key.equals("real_path") ? RealPaths.orSame(root.getValue()) : root.getValue())
            .resolve(root.getKey().relativize(Path.of(text)));
      }
    }
    return text;
  }

  private static void followSchedule(Host host, Path former, Path formerState) throws IOException {
    try {
      if (host.jobFiles().scheduled().isPresent()) {
        Schedules.followMove(host, former, formerState);
      }
    } catch (SkilloptException e) {
      host.warn("its schedule could not follow; run `skillopt schedule` again: " + e.getMessage());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
