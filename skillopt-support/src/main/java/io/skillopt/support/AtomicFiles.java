package io.skillopt.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Writes files whole or not at all: a draft is synced and then renamed, so a crash or a full disk
 * keeps the old contents.
 */
public final class AtomicFiles {
  /** Fills a draft file. */
  @FunctionalInterface
  public interface Writer {
    void write(Path draft) throws IOException;
  }

  private AtomicFiles() {}

  /** Creates a folder and its missing parents, each closed to other users. */
  public static Path createDirectories(Path folder) throws IOException {
    return Files.isDirectory(folder)
        ? folder
        : Files.createDirectories(folder, mode(folder, "rwx------"));
  }

  public static void write(Path file, String text) throws IOException {
    write(file, text.getBytes(UTF_8));
  }

  /** Writes a file for its owner alone, creating its folder if need be. */
  public static void write(Path file, byte[] bytes) throws IOException {
    createDirectories(Objects.requireNonNull(file.toAbsolutePath().getParent()));
    publish(file, draft -> writePrivately(draft, bytes));
  }

  /** Adds to a file in one write, creating it for its owner alone if need be. */
  public static void append(Path file, String text) throws IOException {
    createDirectories(Objects.requireNonNull(file.toAbsolutePath().getParent()));
    try (SeekableByteChannel channel =
        Files.newByteChannel(
            file, Set.of(StandardOpenOption.CREATE, StandardOpenOption.APPEND), ownerOnly(file))) {
      for (ByteBuffer bytes = ByteBuffer.wrap(text.getBytes(UTF_8)); bytes.hasRemaining(); ) {
        channel.write(bytes);
      }
    }
  }

  /** Replaces a user's file, keeping its permissions and any link to it. */
  public static void replace(Path file, byte[] bytes) throws IOException {
    Path real = file.toRealPath();
    publish(real, draft -> draft(real, draft, bytes));
  }

  /** Has a draft written beside a file, and renames it over the file. */
  public static void publish(Path file, Writer writer) throws IOException {
    publish(
        file,
        file.resolveSibling("." + (ThreadLocalRandom.current().nextLong() >>> 1) + ".tmp"),
        writer);
  }

  /**
   * Like {@link #publish(Path, Writer)}, for a caller whose lock lets it reuse one draft's name.
   */
  public static void publish(Path file, Path draft, Writer writer) throws IOException {
    try {
      Files.deleteIfExists(draft);
      writer.write(draft);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Creates and syncs a file that only its owner may read. */
  public static void writePrivately(Path draft, byte[] bytes) throws IOException {
    Files.createFile(draft, ownerOnly(draft));
    Files.write(draft, bytes, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
  }

  /**
   * Creates a draft with the permissions and owner of the file it will replace, if there is one.
   */
  public static void draft(Path file, Path draft, byte[] bytes) throws IOException {
    if (!Files.exists(file)) {
      Files.write(draft, bytes, StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
      return;
    }
    writePrivately(draft, bytes);
    PosixFileAttributeView view = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
    if (view != null) {
      PosixFileAttributes old = Files.readAttributes(file, PosixFileAttributes.class);
      view.setPermissions(old.permissions());
      try {
        view.setGroup(old.group());
        view.setOwner(old.owner());
      } catch (FileSystemException e) {
        // Only root may give a file away. The user's editor would have the same result.
      }
    }
  }

  /** Returns the attributes that create a file for its owner alone, where the system has any. */
  public static FileAttribute<?>[] ownerOnly(Path file) {
    return mode(file, "rw-------");
  }

  private static FileAttribute<?>[] mode(Path path, String mode) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))
        }
        : new FileAttribute<?>[0];
  }
}
