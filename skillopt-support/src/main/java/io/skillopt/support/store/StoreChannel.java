package io.skillopt.support.store;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;

/** Reads a value that is in memory, or collects one and hands it over on closing. */
final class StoreChannel implements SeekableByteChannel {
  @FunctionalInterface
  interface Sink {
    void take(byte[] bytes) throws IOException;
  }

  private final ByteBuffer source;
  private final Sink sink;
  private final ByteArrayOutputStream written = new ByteArrayOutputStream();
  private boolean open = true;

  private StoreChannel(byte[] source, Sink sink) {
    this.source = ByteBuffer.wrap(source);
    this.sink = sink;
  }

  static StoreChannel reading(byte[] value) {
    return new StoreChannel(value, bytes -> {});
  }

  static StoreChannel writing(Sink sink) {
    return new StoreChannel(new byte[0], sink);
  }

  @Override
  public int read(ByteBuffer into) {
    if (!source.hasRemaining()) {
      return -1;
    }
    int length = Math.min(source.remaining(), into.remaining());
    into.put(source.array(), source.position(), length);
    source.position(source.position() + length);
    return length;
  }

  @Override
  public int write(ByteBuffer from) {
    byte[] bytes = new byte[from.remaining()];
    from.get(bytes);
    written.writeBytes(bytes);
    return bytes.length;
  }

  @Override
  public long position() {
    return (long) source.position() + written.size();
  }

  @Override
  public SeekableByteChannel position(long at) {
    source.position((int) Math.min(at, source.limit()));
    return this;
  }

  @Override
  public long size() {
    return (long) source.limit() + written.size();
  }

  @Override
  public SeekableByteChannel truncate(long size) {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean isOpen() {
    return open;
  }

  @Override
  public void close() throws IOException {
    if (open) {
      open = false;
      sink.take(written.toByteArray());
    }
  }
}
