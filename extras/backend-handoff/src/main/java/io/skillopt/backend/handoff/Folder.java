package io.skillopt.backend.handoff;

import io.skillopt.api.backend.BackendException;
import io.skillopt.support.AtomicFiles;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The handoff folder, in the peer's layout. A finished night renames it, so a folder that holds
 * anything else is refused rather than taken over.
 */
record Folder(Path path) {
  static final String PROMPTS = "PROMPTS.md";
  static final String PENDING = "pending.json";
  static final String FORMAT = "skillopt_sleep.handoff.v1";
  static final String USUAL_NAME = ".skillopt-sleep-handoff";

  private static final int LONGEST_ANSWER = 1 << 20;
  private static final String ANSWERS = "answers";

  /** The peer writes the last two, and may leave them with nothing else. */
  private static final Set<String> KNOWN =
      Set.of(PROMPTS, PENDING, ANSWERS, "digests.json", "tasks.json");

  Path answers() {
    return path.resolve(ANSWERS);
  }

  Path answerFile(String id) {
    return answers().resolve(id + ".md");
  }

  void check() throws BackendException {
    if (Files.isSymbolicLink(path) || Files.isSymbolicLink(answers())) {
      throw BackendException.fatal(
          path
              + " or its answers folder is a link; remove it, or set handoff_dir to a real folder");
    }
    try {
      if (Files.exists(path) && !isOurs()) {
        throw BackendException.fatal(
            path + " holds other files; set handoff_dir to a folder of its own");
      }
    } catch (IOException e) {
      throw BackendException.fatal("cannot use " + path + " as a folder; check handoff_dir");
    }
  }

  /** Returns the answer, or empty text while its file is missing or blank. */
  String answer(String id) throws BackendException {
    try {
      Optional<Path> file = find(id);
      return file.isPresent() ? read(file.get()) : "";
    } catch (IOException e) {
      throw BackendException.fatal("cannot read " + answerFile(id) + ": " + e.getMessage());
    }
  }

  void create() throws IOException {
    Files.createDirectories(answers());
    if (path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
      Files.setPosixFilePermissions(answers(), PosixFilePermissions.fromString("rwx------"));
    }
    write(".gitignore", "*\n");
  }

  void write(String name, String text) throws IOException {
    AtomicFiles.write(path.resolve(name), text);
  }

  void putAway(int night) throws IOException {
    if (!Files.isDirectory(answers())) {
      return;
    }
    String name = path.getFileName() + ".night" + night;
    Path done = path.resolveSibling(name + ".done");
    for (int copy = 2; Files.exists(done, LinkOption.NOFOLLOW_LINKS); copy++) {
      done = path.resolveSibling(name + "-" + copy + ".done");
    }
    Files.move(path, done);
  }

  /** Erases this folder and those that were put away. It follows no link. */
  void eraseEveryNight() throws IOException {
    Path parent = path.getParent();
    if (parent == null || !Files.isDirectory(parent)) {
      return;
    }
    String nights = Pattern.quote(name(path)) + "(\\.night\\d+(-\\d+)?\\.done)?";
    for (Path night : entries(parent)) {
      if (name(night).matches(nights) && Files.isDirectory(night, LinkOption.NOFOLLOW_LINKS)) {
        new Folder(night).erase();
      }
    }
  }

  /**
   * Other files stay, as does all of a folder that a setting names and no prompt was written to.
   * The pending list goes last, as it tells a second try whose folder it is.
   */
  private void erase() throws IOException {
    if (!(name(path).startsWith(USUAL_NAME) ? isOurs() : pendingList().contains(FORMAT))) {
      return;
    }
    for (Path entry : entries(path)) {
      if (isKnown(entry) && !name(entry).equals(PENDING)) {
        try (Stream<Path> tree = Files.walk(entry)) {
          for (Path file : tree.sorted(Comparator.reverseOrder()).toList()) {
            Files.deleteIfExists(file);
          }
        }
      }
    }
    Files.deleteIfExists(path.resolve(PENDING));
    if (entries(path).isEmpty()) {
      Files.deleteIfExists(path);
    }
  }

  private boolean isOurs() throws IOException {
    return entries(path).stream().allMatch(Folder::isKnown) || pendingList().contains(FORMAT);
  }

  /** Returns the pending list as it was last written, or empty text. */
  String pendingList() throws IOException {
    Path file = path.resolve(PENDING);
    return Files.isRegularFile(file) ? Files.readString(file, StandardCharsets.ISO_8859_1) : "";
  }

  private static boolean isKnown(Path entry) {
    return KNOWN.contains(name(entry))
        || name(entry).matches("\\.gitignore|\\.DS_Store|\\.\\d+\\.tmp");
  }

  private static List<Path> entries(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    }
  }

  private static String name(Path file) {
    return String.valueOf(file.getFileName());
  }

  /** Editors add .txt or change the case, so the id alone decides which file is meant. */
  private Optional<Path> find(String id) throws IOException {
    if (Files.isRegularFile(answerFile(id), LinkOption.NOFOLLOW_LINKS)) {
      return Optional.of(answerFile(id));
    }
    if (!Files.isDirectory(answers())) {
      return Optional.empty();
    }
    Pattern name = Pattern.compile("(?i)" + id + "(\\.md)?(\\.txt)?");
    return entries(answers()).stream()
        .filter(entry -> name.matcher(name(entry)).matches())
        .findFirst();
  }

  private static String read(Path file) throws IOException, BackendException {
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
        || Files.size(file) > LONGEST_ANSWER) {
      throw BackendException.fatal(file + " must be a plain file of at most 1 MB, and not a link");
    }
    try {
      String text = Files.readString(file);
      if (text.indexOf('\0') >= 0) {
        throw new CharacterCodingException();
      }
      return text.replace("\uFEFF", "").replaceAll("\r\n?", "\n").strip();
    } catch (CharacterCodingException e) {
      throw BackendException.fatal(file + " is not UTF-8; save it as UTF-8 and repeat the command");
    }
  }
}
