package io.skillopt.support.store;

import io.skillopt.api.state.StateStore;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.ProviderMismatchException;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.spi.FileSystemProvider;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The operations of a {@link StoreFileSystem}. A file is written when its stream is closed, in one
 * step. A folder is an empty value whose key ends in a slash.
 */
final class StoreFiles extends FileSystemProvider {
  private final Values values;

  private record Attributes(long size, FileTime lastModifiedTime, boolean isDirectory)
      implements BasicFileAttributes {
    @Override
    public FileTime lastAccessTime() {
      return lastModifiedTime;
    }

    @Override
    public FileTime creationTime() {
      return lastModifiedTime;
    }

    @Override
    public boolean isRegularFile() {
      return !isDirectory;
    }

    @Override
    public boolean isSymbolicLink() {
      return false;
    }

    @Override
    public boolean isOther() {
      return false;
    }

    @Override
    public @Nullable Object fileKey() {
      return null;
    }
  }

  StoreFiles(StateStore store, String tenant) {
    values = new Values(store, tenant);
  }

  Optional<Closeable> tryLock(Path lock) throws IOException {
    return values.tryLock(key(lock));
  }

  boolean isLocked(Path lock) throws IOException {
    return values.isLocked(key(lock));
  }

  private static String key(Path path) throws IOException {
    if (!(path instanceof StorePath stored)) {
      throw new ProviderMismatchException();
    }
    if (stored.key().length() >= StateStore.LONGEST_KEY) {
      throw new FileSystemException(path.toString(), null, "the name is too long");
    }
    return stored.key();
  }

  private Optional<Attributes> find(Path path) throws IOException {
    return values
        .find(key(path))
        .map(
            entry ->
                new Attributes(
                    entry.size(), FileTime.from(entry.modified()), entry.key().endsWith("/")));
  }

  private byte[] read(Path path) throws IOException {
    return values.read(key(path)).orElseThrow(() -> new NoSuchFileException(path.toString()));
  }

  @Override
  public <A extends BasicFileAttributes> A readAttributes(
      Path path, Class<A> type, LinkOption... options) throws IOException {
    if (type != BasicFileAttributes.class) {
      throw new UnsupportedOperationException(type.getName());
    }
    return type.cast(find(path).orElseThrow(() -> new NoSuchFileException(path.toString())));
  }

  @Override
  public void checkAccess(Path path, AccessMode... modes) throws IOException {
    readAttributes(path, BasicFileAttributes.class);
  }

  @Override
  public InputStream newInputStream(Path path, OpenOption... options) throws IOException {
    return new ByteArrayInputStream(read(path));
  }

  @Override
  public SeekableByteChannel newByteChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    String key = key(path);
    if (options.contains(StandardOpenOption.CREATE_NEW) && find(path).isPresent()) {
      throw new FileAlreadyExistsException(path.toString());
    }
    if (options.contains(StandardOpenOption.APPEND)) {
      return StoreChannel.writing(bytes -> values.append(key, bytes));
    }
    return options.contains(StandardOpenOption.WRITE)
        ? StoreChannel.writing(bytes -> values.write(key, bytes))
        : StoreChannel.reading(read(path));
  }

  @Override
  public DirectoryStream<Path> newDirectoryStream(
      Path folder, DirectoryStream.Filter<? super Path> filter) throws IOException {
    String prefix = key(folder).isEmpty() ? "" : key(folder) + "/";
    List<Path> children = new ArrayList<>();
    for (String name :
        values.keys(prefix).stream()
            .map(key -> key.substring(prefix.length()).split("/", 2)[0])
            .filter(name -> !name.isEmpty())
            .distinct()
            .toList()) {
      if (filter.accept(folder.resolve(name))) {
        children.add(folder.resolve(name));
      }
    }
    return new DirectoryStream<>() {
      @Override
      public Iterator<Path> iterator() {
        return children.iterator();
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public void createDirectory(Path folder, FileAttribute<?>... attributes) throws IOException {
    if (find(folder).isPresent()) {
      throw new FileAlreadyExistsException(folder.toString());
    }
    if (Values.isDraft(key(folder))) {
      throw new FileSystemException(folder.toString(), null, "that name is kept for drafts");
    }
    checkAccess(Objects.requireNonNull(folder.toAbsolutePath().getParent()));
    values.write(key(folder) + "/", new byte[0]);
  }

  @Override
  public void delete(Path path) throws IOException {
    boolean folder = readAttributes(path, BasicFileAttributes.class).isDirectory();
    if (folder && values.keys(key(path) + "/").size() > 1) {
      throw new DirectoryNotEmptyException(path.toString());
    }
    values.delete(key(path) + (folder ? "/" : ""));
  }

  @Override
  public void copy(Path from, Path to, CopyOption... options) throws IOException {
    List<CopyOption> given = List.of(options);
    if (!given.contains(StandardCopyOption.REPLACE_EXISTING)
        && !given.contains(StandardCopyOption.ATOMIC_MOVE)
        && find(to).isPresent()) {
      throw new FileAlreadyExistsException(to.toString());
    }
    values.write(key(to), read(from));
  }

  /** Moves a file. The target changes in one step, and a crash can leave the source as well. */
  @Override
  public void move(Path from, Path to, CopyOption... options) throws IOException {
    if (!key(from).equals(key(to))) {
      copy(from, to, options);
      values.delete(key(from));
    }
  }

  @Override
  public boolean isSameFile(Path one, Path other) {
    return one.toAbsolutePath().normalize().equals(other.toAbsolutePath().normalize());
  }

  @Override
  public boolean isHidden(Path path) {
    return false;
  }

  @Override
  public String getScheme() {
    return "skillopt-store";
  }

  @Override
  public <V extends FileAttributeView> @Nullable V getFileAttributeView(
      Path path, Class<V> type, LinkOption... options) {
    return null;
  }

  @Override
  public Map<String, Object> readAttributes(Path path, String names, LinkOption... options) {
    throw new UnsupportedOperationException(names);
  }

  @Override
  public void setAttribute(Path path, String name, Object value, LinkOption... options) {
    throw new UnsupportedOperationException(name);
  }

  @Override
  public FileStore getFileStore(Path path) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileSystem newFileSystem(URI uri, Map<String, ?> environment) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileSystem getFileSystem(URI uri) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Path getPath(URI uri) {
    throw new UnsupportedOperationException();
  }
}
