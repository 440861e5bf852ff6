package io.skillopt.support.store;

import io.skillopt.api.SkilloptException;
import io.skillopt.api.state.StateStore;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One tenant's files in a store. It has no links and no permissions, and no path leads out of it.
 */
public final class StoreFileSystem extends FileSystem {
  /** The code of the error for a store that cannot be read, which nobody may pass over. */
  public static final String FAILED = "store_failed";

  private final StoreFiles provider;

  /**
   * Opens nothing yet.
   *
   * @throws SkilloptException if that is no name for a tenant
   */
  public StoreFileSystem(StateStore store, String tenant) {
    if (tenant.isBlank()
        || tenant.length() > StateStore.LONGEST_TENANT
        || tenant
            .codePoints()
            .anyMatch(
                c -> Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE)) {
      throw SkilloptException.refused(
          "invalid_tenant",
          "a tenant's name has 1 to " + StateStore.LONGEST_TENANT + " printable characters");
    }
    provider = new StoreFiles(store, tenant);
  }

  /** Takes the store's lock that a path stands for, unless another holds it. */
  public Optional<Closeable> tryLock(Path lock) throws IOException {
    return provider.tryLock(lock);
  }

  /** Returns whether any replica holds the store's lock that a path stands for. */
  public boolean isLocked(Path lock) throws IOException {
    return provider.isLocked(lock);
  }

  @Override
  public FileSystemProvider provider() {
    return provider;
  }

  @Override
  public Path getPath(String first, String... more) {
    return StorePath.of(this, first + (more.length == 0 ? "" : "/" + String.join("/", more)));
  }

  @Override
  public String getSeparator() {
    return "/";
  }

  @Override
  public Iterable<Path> getRootDirectories() {
    return List.of(getPath("/"));
  }

  @Override
  public Iterable<FileStore> getFileStores() {
    return List.of();
  }

  @Override
  public Set<String> supportedFileAttributeViews() {
    return Set.of("basic");
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public boolean isReadOnly() {
    return false;
  }

  @Override
  public void close() {}

  @Override
  public PathMatcher getPathMatcher(String pattern) {
    return path ->
        FileSystems.getDefault().getPathMatcher(pattern).matches(Path.of(path.toString()));
  }

  @Override
  public UserPrincipalLookupService getUserPrincipalLookupService() {
    throw new UnsupportedOperationException("stored files have no owners");
  }

  @Override
  public WatchService newWatchService() {
    throw new UnsupportedOperationException("stored files cannot be watched");
  }
}
