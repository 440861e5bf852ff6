package io.skillopt.store.jdbc;

import java.io.File;
import java.security.Permission;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Notes each real file that the JVM touches, but for its own and the class path's, and lets no
 * program start. It sees nothing on a JDK that allows no security manager.
 */
@SuppressWarnings("removal")
final class DiskWatch extends SecurityManager implements AutoCloseable {
  final Set<String> touched = ConcurrentHashMap.newKeySet();
  private final List<String> code =
      Stream.concat(
              Stream.of(System.getProperty("java.home")),
              Stream.of(System.getProperty("java.class.path").split(File.pathSeparator)))
          .toList();

  DiskWatch() {
    install(this);
  }

  private static void install(SecurityManager manager) {
    if (Runtime.version().feature() == 17) {
      System.setSecurityManager(manager);
    }
  }

  @Override
  public void checkPermission(Permission permission) {}

  @Override
  public void checkPermission(Permission permission, Object context) {}

  @Override
  public void checkRead(String file) {
    for (String place : code) {
      if (file.startsWith(place)) {
        return;
      }
    }
    touched.add(file);
  }

  @Override
  public void checkWrite(String file) {
    touched.add(file);
  }

  @Override
  public void checkDelete(String file) {
    touched.add(file);
  }

  @Override
  public void checkExec(String program) {
    touched.add(program);
    throw new SecurityException("would start " + program);
  }

  @Override
  public void close() {
    install(null);
  }
}
