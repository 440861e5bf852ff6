package io.skillopt.skills;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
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
 * <p>The JDK's writer cannot set a Unix mode, so the central directory is patched afterwards.
 * {@link PackingList}'s limits keep the archive clear of ZIP64, whose layout differs.
 */
final class ReproducibleZip {
  // For midnight on the first day of 1980 the JDK adds a field that depends on the time zone.
  private static final LocalDateTime TIME = LocalDateTime.of(1980, 2, 1, 0, 0);
  private static final int END_RECORD = 22;
  private static final int END_DIRECTORY_SIZE = 12;
  private static final int HEADER = 46;
  private static final int HEADER_SYSTEM = 5;
  private static final int HEADER_NAME_LENGTH = 28;
  private static final int HEADER_ATTRIBUTES = 38;
  private static final byte UNIX = 3;

  private ReproducibleZip() {}

  static void write(Path zip, String topFolder, Map<String, Path> files) throws IOException {
    try (ZipOutputStream out =
        new ZipOutputStream(
            new BufferedOutputStream(Files.newOutputStream(zip, StandardOpenOption.CREATE_NEW)))) {
      for (Map.Entry<String, Path> file : files.entrySet()) {
        ZipEntry entry = new ZipEntry(topFolder + "/" + file.getKey());
        entry.setTimeLocal(TIME);
        out.putNextEntry(entry);
        Files.copy(file.getValue(), out);
      }
    }
    setModes(zip, files.values());
  }

  private static void setModes(Path zip, Collection<Path> files) throws IOException {
    try (FileChannel channel =
        FileChannel.open(zip, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      long end = channel.size() - END_RECORD;
      int size = read(channel, end, END_RECORD).getInt(END_DIRECTORY_SIZE);
      ByteBuffer directory = read(channel, end - size, size);
      int header = 0;
      for (Path file : files) {
        directory.put(header + HEADER_SYSTEM, UNIX);
        directory.putInt(
            header + HEADER_ATTRIBUTES, (isExecutable(file) ? 0100755 : 0100644) << 16);
        header += HEADER + Short.toUnsignedInt(directory.getShort(header + HEADER_NAME_LENGTH));
      }
      channel.write(directory.rewind(), end - size);
    }
  }

  private static ByteBuffer read(FileChannel channel, long position, int size) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    channel.read(bytes, position);
    return bytes;
  }

  private static boolean isExecutable(Path file) throws IOException {
    PosixFileAttributeView posix = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    return posix != null
        && posix.readAttributes().permissions().contains(PosixFilePermission.OWNER_EXECUTE);
  }
}
