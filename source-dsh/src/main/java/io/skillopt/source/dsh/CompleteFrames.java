package io.skillopt.source.dsh;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.skillopt.api.SkilloptException;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A zstd file up to the end of its last complete frame.
 *
 * <p>DSH appends one checksummed frame a batch. A frame that is cut short cannot be checked, so
 * none of it may reach the decoder. A second stream therefore scouts ahead through the block
 * headers (RFC 8878, section 3.1), and only bytes of frames whose end it has seen are handed on.
 */
final class CompleteFrames extends InputStream {
  private static final int MAGIC = 0xFD2FB528;
  private static final int SKIPPABLE_MAGIC = 0x184D2A50;
  private static final int RUN_LENGTH_BLOCK = 1;

  private final InputStream data;
  private final DataInputStream scout;
  private final long size;
  private long scouted;
  private long cleared;
  private long delivered;
  private boolean atEnd;

  private CompleteFrames(Path file) throws IOException {
    size = Files.size(file);
    data = Files.newInputStream(file);
    try {
      scout = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)));
    } catch (IOException e) {
      data.close();
      throw e;
    }
  }

  static InputStream decompress(Path file) throws IOException {
    CompleteFrames frames = new CompleteFrames(file);
    try {
      return new ZstdInputStreamNoFinalizer(frames, RecyclingBufferPool.INSTANCE);
    } catch (LinkageError e) {
      frames.close();
      throw SkilloptException.failed(
          "zstd_unavailable",
          "the zstd library could not be loaded; point java.io.tmpdir at a writable folder that allows executables",
          e);
    }
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    try {
      while (!atEnd && cleared - delivered < length) {
        scoutFrame();
        cleared = scouted;
      }
    } catch (EOFException endOrTornFrame) {
      atEnd = true;
    }
    if (delivered == cleared && length > 0) {
      return -1;
    }
    int count = data.read(buffer, offset, (int) Math.min(length, cleared - delivered));
    delivered += Math.max(0, count);
    return count;
  }

  private void scoutFrame() throws IOException {
    int magic = (int) littleEndian(4);
    if ((magic & ~0xf) == SKIPPABLE_MAGIC) {
      pass(littleEndian(4));
      return;
    }
    if (magic != MAGIC) {
      throw SessionLog.malformed("the bytes at offset " + (scouted - 4) + " are not a zstd frame");
    }
    int descriptor = (int) littleEndian(1);
    boolean singleSegment = (descriptor & 0x20) != 0;
    int sizeFlag = descriptor >> 6;
    int windowBytes = singleSegment ? 0 : 1;
    int dictionaryBytes = (1 << (descriptor & 3)) >> 1;
    int sizeBytes = sizeFlag > 0 || singleSegment ? 1 << sizeFlag : 0;
    pass((long) windowBytes + dictionaryBytes + sizeBytes);
    long block;
    do {
      block = littleEndian(3);
      pass(((block >> 1) & 3) == RUN_LENGTH_BLOCK ? 1 : block >> 3);
    } while ((block & 1) == 0);
    boolean hasChecksum = (descriptor & 4) != 0;
    pass(hasChecksum ? 4 : 0);
  }

  private long littleEndian(int bytes) throws IOException {
    long value = 0;
    for (int i = 0; i < bytes; i++) {
      value |= (long) scout.readUnsignedByte() << (8 * i);
    }
    scouted += bytes;
    return value;
  }

  private void pass(long bytes) throws IOException {
    scouted += bytes;
    if (scouted > size) {
      throw new EOFException();
    }
    scout.skipNBytes(bytes);
  }

  @Override
  public void close() throws IOException {
    try (data) {
      scout.close();
    }
  }
}
