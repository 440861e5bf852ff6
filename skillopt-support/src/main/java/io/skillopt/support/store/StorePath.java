package io.skillopt.support.store;

import java.io.IOException;
import java.net.URI;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A path in a {@link StoreFileSystem}. A path of another file system, as a setting gives it, may be
 * resolved against it, and then stands for a stored file, even if it is absolute.
 */
record StorePath(StoreFileSystem files, boolean absolute, List<String> names) implements Path {
  static StorePath of(StoreFileSystem files, String text) {
    if (text.indexOf('\0') >= 0) {
      throw new InvalidPathException(text, "it holds a NUL character");
    }
    return new StorePath(
        files,
        text.startsWith("/"),
        Stream.of(text.split("/", -1)).filter(name -> !name.isEmpty()).toList());
  }

  /** Returns the key of the file here. That of a folder has a slash more. */
  String key() {
    return String.join("/", toAbsolutePath().normalize().names);
  }

  @Override
  public StoreFileSystem getFileSystem() {
    return files;
  }

  @Override
  public boolean isAbsolute() {
    return absolute;
  }

  @Override
  public @Nullable Path getRoot() {
    return absolute ? new StorePath(files, true, List.of()) : null;
  }

  @Override
  public @Nullable Path getFileName() {
    return names.isEmpty() ? null : getName(names.size() - 1);
  }

  @Override
  public @Nullable Path getParent() {
    return names.size() <= (absolute ? 0 : 1)
        ? null
        : new StorePath(files, absolute, names.subList(0, names.size() - 1));
  }

  @Override
  public int getNameCount() {
    return names.size();
  }

  @Override
  public Path getName(int index) {
    return subpath(index, index + 1);
  }

  @Override
  public Path subpath(int from, int to) {
    return new StorePath(files, false, names.subList(from, to));
  }

  @Override
  public boolean startsWith(Path other) {
    return other instanceof StorePath path
        && path.files.equals(files)
        && path.absolute == absolute
        && Collections.indexOfSubList(names, path.names) == 0;
  }

  @Override
  public boolean endsWith(Path other) {
    return other instanceof StorePath path
        && (path.absolute
            ? equals(path)
            : path.names.size() <= names.size()
                && names
                    .subList(names.size() - path.names.size(), names.size())
                    .equals(path.names));
  }

  @Override
  public StorePath normalize() {
    List<String> tidy = new ArrayList<>();
    for (String name : names) {
      if (name.equals("..") && !tidy.isEmpty() && !tidy.get(tidy.size() - 1).equals("..")) {
        tidy.remove(tidy.size() - 1);
      } else if (!name.equals(".") && !(absolute && name.equals(".."))) {
        tidy.add(name);
      }
    }
    return new StorePath(files, absolute, List.copyOf(tidy));
  }

  @Override
  public Path resolve(Path other) {
    List<String> all = new ArrayList<>(other.isAbsolute() ? List.of() : names);
    other.forEach(name -> all.addAll(of(files, name.toString()).names));
    return new StorePath(files, absolute || other.isAbsolute(), List.copyOf(all));
  }

  @Override
  public Path relativize(Path other) {
    if (!(other instanceof StorePath path) || path.absolute != absolute) {
      throw new IllegalArgumentException("not a path of the same kind");
    }
    int same = 0;
    while (same < Math.min(names.size(), path.names.size())
        && names.get(same).equals(path.names.get(same))) {
      same++;
    }
    return new StorePath(
        files,
        false,
        Stream.concat(
                Collections.nCopies(names.size() - same, "..").stream(),
                path.names.stream().skip(same))
            .toList());
  }

  @Override
  public StorePath toAbsolutePath() {
    return new StorePath(files, true, names);
  }

  @Override
  public Path toRealPath(LinkOption... options) throws IOException {
    files.provider().checkAccess(this);
    return toAbsolutePath().normalize();
  }

  @Override
  public URI toUri() {
    throw new UnsupportedOperationException("a stored file has no address");
  }

  @Override
  public WatchKey register(
      WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
    throw new UnsupportedOperationException("a stored file cannot be watched");
  }

  @Override
  public int compareTo(Path other) {
    return toString().compareTo(other.toString());
  }

  @Override
  public String toString() {
    return (absolute ? "/" : "") + String.join("/", names);
  }
}
