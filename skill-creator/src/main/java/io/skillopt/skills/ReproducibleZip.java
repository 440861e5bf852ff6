package io.skillopt.skills;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.time.LocalDateTime;
import java.util.Collection;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Writes a ZIP that depends only on the files' names, contents and executable bits.
 *
 * <p>The JDK's writer cannot set a Unix mode, so the central directory is patched on its way out.
 * {@link PackingList}'s limits keep the archive clear of ZIP64, whose layout differs.
 */
final class ReproducibleZip {
  // For midnight on the first day of 1980 the JDK adds a field that depends on the time zone.
  private static final LocalDateTime TIME = LocalDateTime.of(1980, 2, 1, 0, 0);
  private static final int HEADER = 46;
  private static final int HEADER_SYSTEM = 5;
  private static final int HEADER_NAME_LENGTH = 28;
  private static final int HEADER_ATTRIBUTES = 38;
  private static final byte UNIX = 3;

  private ReproducibleZip() {}

  static void write(Path zip, String topFolder, Map<String, Path> files) throws IOException {
    try (OutputStream disk =
            new BufferedOutputStream(Files.newOutputStream(zip, StandardOpenOption.CREATE_NEW));
        Diverted target = new Diverted(disk);
        ZipOutputStream out = new ZipOutputStream(target)) {
      for (Map.Entry<String, Path> file : files.entrySet()) {
        ZipEntry entry = new ZipEntry(topFolder + "/" + file.getKey());
        entry.setTimeLocal(TIME);
        out.putNextEntry(entry);
        Files.copy(file.getValue(), out);
        out.closeEntry();
      }
      ByteArrayOutputStream directory = target.divert();
      out.finish();
      disk.write(withModes(directory.toByteArray(), files.values()));
    }
  }

  private static byte[] withModes(byte[] bytes, Collection<Path> files) throws IOException {
    ByteBuffer directory = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    int header = 0;
    for (Path file : files) {
      directory.put(header + HEADER_SYSTEM, UNIX);
      directory.putInt(header + HEADER_ATTRIBUTES, (isExecutable(file) ? 0100755 : 0100644) << 16);
      header += HEADER + Short.toUnsignedInt(directory.getShort(header + HEADER_NAME_LENGTH));
    }
    return bytes;
  }

  /** Passes bytes on until it is told to keep them. */
  private static final class Diverted extends FilterOutputStream {
    Diverted(OutputStream out) {
      super(out);
    }

    ByteArrayOutputStream divert() {
      ByteArrayOutputStream kept = new ByteArrayOutputStream();
      out = kept;
      return kept;
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      out.write(bytes, from, length);
    }
  }

  private static boolean isExecutable(Path file) throws IOException {
    PosixFileAttributeView posix = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    return posix != null
        && posix.readAttributes().permissions().contains(PosixFilePermission.OWNER_EXECUTE);
  }
}
