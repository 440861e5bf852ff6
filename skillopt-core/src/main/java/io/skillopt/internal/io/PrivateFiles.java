package io.skillopt.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;

/** Writes our own files: for their owner alone, and whole or not at all. */
public final class PrivateFiles {
  private PrivateFiles() {}

  /** Creates a folder and its missing parents, each closed to other users. */
  public static Path createDirectories(Path folder) throws IOException {
    if (Files.isDirectory(folder)) {
      return folder;
    }
    return folder.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? Files.createDirectories(
            folder,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
        : Files.createDirectories(folder);
  }

  public static void write(Path file, String text) throws IOException {
    write(file, text.getBytes(UTF_8));
  }

  /**
   * Replaces a file by renaming a synced temporary one, so a crash or a full disk keeps the old.
   */
  public static void write(Path file, byte[] bytes) throws IOException {
    Path folder = createDirectories(Objects.requireNonNull(file.toAbsolutePath().getParent()));
    Path temporary = Files.createTempFile(folder, ".", ".tmp");
    try {
      Files.write(temporary, bytes, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
      Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(temporary);
    }
  }
}
