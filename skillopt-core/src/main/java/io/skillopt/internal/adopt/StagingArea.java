package io.skillopt.internal.adopt;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.skillopt.api.SkilloptException;
import io.skillopt.internal.documents.Document;
import io.skillopt.internal.documents.Links;
import io.skillopt.support.AtomicFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A project's staging folders. They may have come with a cloned repository, so nothing here is read
 * or written through a link.
 */
public record StagingArea(Path project) {
  /** The file that makes a folder a night's proposal. */
  public static final String MANIFEST = "manifest.json";

  private static final Pattern NIGHT = Pattern.compile("(\\d{8}-\\d{6})(?:-(\\d{1,6}))?");
  private static final String LATEST = ".latest";

  public Path root() {
    return project.resolve(".skillopt-sleep").resolve("staging");
  }

  public Path folder(String name) {
    return root().resolve(name);
  }

  /** Returns the nights' folders, newest first. */
  public List<Path> nights() throws IOException {
    if (!Files.isDirectory(root())) {
      return List.of();
    }
    try (Stream<Path> children = Files.list(root())) {
      return children
          .filter(child -> NIGHT.matcher(name(child)).matches())
          .filter(child -> Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS))
          .sorted(Comparator.comparing(StagingArea::order).reversed())
          .toList();
    }
  }

  /** Returns the folder that {@code .latest} names, or else the newest with a manifest. */
  public Optional<Path> latest() throws IOException {
    String named = new String(read(root().resolve(LATEST)).orElse(new byte[0]), UTF_8).strip();
    List<Path> nights =
        nights().stream().filter(night -> Files.exists(night.resolve(MANIFEST))).toList();
    return nights.stream()
        .filter(night -> name(night).equals(named))
        .findFirst()
        .or(() -> nights.stream().findFirst());
  }

  /** Returns the folder that a user means by a name or a path. */
  public Path find(String given, Path asPath) throws IOException {
    Path wanted = Links.realPath(asPath);
    for (Path night : nights()) {
      if (name(night).equals(given) || Links.realPath(night).equals(wanted)) {
        return night;
      }
    }
    throw SkilloptException.failed(
        "invalid_staging",
        given + " is not a night's folder in " + root() + "; for another project, pass --project");
  }

  /** Reads a file, unless it is absent, a link, or too large to be one of ours. */
  public Optional<byte[]> read(Path file) throws IOException {
    return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
            && Files.size(file) <= 2L * Document.MAX_BYTES
        ? Optional.of(Files.readAllBytes(file))
        : Optional.empty();
  }

  public void write(Path file, String text) throws IOException {
    write(file, text.getBytes(UTF_8));
  }

  public void write(Path file, byte[] bytes) throws IOException {
    refuseLinks(Objects.requireNonNull(file.getParent()));
    Path ignore = root().resolve(".gitignore");
    if (!Files.exists(ignore, LinkOption.NOFOLLOW_LINKS)) {
      AtomicFiles.write(ignore, "*\n");
    }
    AtomicFiles.write(file, bytes);
  }

  /** Refuses a folder that a link puts somewhere else than its path says. */
  public void refuseLinks(Path folder) {
    Path real = Links.realPath(folder);
    if (!real.equals(Links.realPath(project).resolve(project.relativize(folder)))) {
      throw SkilloptException.failed(
          "staging_refused", folder + " leads to " + real + " through a link; remove the link");
    }
  }

  void markLatest(Path folder) throws IOException {
    write(root().resolve(LATEST), name(folder) + "\n");
  }

  public void delete(Path folder) throws IOException {
    refuseLinks(root());
    if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
      try (Stream<Path> tree = Files.walk(folder)) {
        for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(path);
        }
      }
    }
  }

  public static String name(Path folder) {
    return String.valueOf(folder.getFileName());
  }

  /** Pads the count, so that a second's tenth night sorts after its ninth. */
  private static String order(Path night) {
    Matcher name = NIGHT.matcher(name(night));
    String count = name.matches() && name.group(2) != null ? name.group(2) : "";
    return name.group(1) + "0".repeat(6 - count.length()) + count;
  }

  /** Leaves the number of offers where an agent's plugin can read it without starting skillopt. */
  public void announce(int offers) throws IOException {
    Path file = root().resolve(".offers");
    byte[] line = (offers + "\n").getBytes(UTF_8);
    if ((offers > 0 || Files.exists(file))
        && read(file).filter(old -> Arrays.equals(old, line)).isEmpty()) {
      write(file, line);
    }
  }
}
