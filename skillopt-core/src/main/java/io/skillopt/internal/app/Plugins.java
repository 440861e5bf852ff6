package io.skillopt.internal.app;

import io.skillopt.api.Provider;
import io.skillopt.api.Setting;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.backend.BackendProvider;
import io.skillopt.api.gate.Gate;
import io.skillopt.api.gate.GateProvider;
import io.skillopt.api.memory.MemoryStore;
import io.skillopt.api.memory.MemoryStoreProvider;
import io.skillopt.api.operation.Operation;
import io.skillopt.api.operation.OperationProvider;
import io.skillopt.api.source.SessionSource;
import io.skillopt.api.source.SessionSourceProvider;
import io.skillopt.internal.settings.Schema;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** The providers on a class path and in plugin folders. One that fails to load stops no other. */
public final class Plugins implements AutoCloseable {
  /** A class loader that cannot list its services fails the same way for ever. */
  private static final int MOST_PROBLEMS = 100;

  private final List<String> problems = new ArrayList<>();
  private final List<Setting<?>> settings = new ArrayList<>();
  private final NamingLoader loader;
  private final Registry<SessionSource> sources;
  private final Registry<Backend> backends;
  private final Registry<Gate> gates;
  private final Registry<MemoryStore> memoryStores;
  private final Registry<List<Operation>> operations;
  private final Schema schema;

  Plugins(ClassLoader parent, List<Path> folders) {
    loader = new NamingLoader(jarsIn(folders), parent);
    try {
      sources = new Registry<>("source", load(SessionSourceProvider.class));
      backends = new Registry<>("backend", load(BackendProvider.class));
      gates = new Registry<>("gate", load(GateProvider.class));
      memoryStores = new Registry<>("memory store", load(MemoryStoreProvider.class));
      operations = new Registry<>("operations", load(OperationProvider.class));
    } catch (SkilloptException e) {
      close();
      throw e;
    }
    schema = new Schema(settings);
  }

  private URL[] jarsIn(List<Path> folders) {
    List<URL> jars = new ArrayList<>();
    for (Path folder : folders) {
      try (Stream<Path> files = Files.list(folder)) {
        files
            .filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".jar"))
            .sorted()
            .forEach(file -> addIfReadable(file, jars));
      } catch (IOException e) {
        problems.add("the plugin folder " + folder + " is missing or cannot be read");
      }
    }
    return jars.toArray(URL[]::new);
  }

  private void addIfReadable(Path jar, List<URL> jars) {
    try {
      new JarFile(jar.toFile()).close();
      jars.add(jar.toUri().toURL());
    } catch (IOException e) {
      problems.add("the plugin " + jar + " is not a readable jar: " + e.getMessage());
    }
  }

  private <P extends Provider<?>> List<P> load(Class<P> service) {
    List<P> found = new ArrayList<>();
    Iterator<P> providers = ServiceLoader.load(service, loader).iterator();
    while (problems.size() < MOST_PROBLEMS) {
      try {
        if (!providers.hasNext()) {
          break;
        }
        P provider = providers.next();
        settings.addAll(declaredBy(provider));
        found.add(provider);
      } catch (ServiceConfigurationError e) {
        problems.add(
            "a plugin failed to load: "
                + e.getMessage()
                + (e.getCause() == null ? "" : " (" + e.getCause() + ")"));
      }
    }
    return found;
  }

  /** Asks a provider all it will be asked later, so that a broken one fails here. */
  private static List<Setting<?>> declaredBy(Provider<?> provider) {
    try {
      if (provider.name().isBlank() || provider.aliases().stream().anyMatch(String::isBlank)) {
        throw new IllegalStateException("a name is blank");
      }
      Objects.requireNonNull(provider.description(), "description");
      return List.copyOf(provider.settings());
    } catch (RuntimeException | LinkageError e) {
      throw new ServiceConfigurationError(provider.getClass().getName(), e);
    }
  }

  public Registry<SessionSource> sources() {
    return sources;
  }

  public Registry<Backend> backends() {
    return backends;
  }

  public Registry<Gate> gates() {
    return gates;
  }

  public Registry<MemoryStore> memoryStores() {
    return memoryStores;
  }

  public Registry<List<Operation>> operations() {
    return operations;
  }

  /** Returns core's settings and those of every provider. */
  public Schema schema() {
    return schema;
  }

  /** Returns a message for each plugin that could not be loaded. */
  public List<String> problems() {
    return List.copyOf(problems);
  }

  @Override
  public void close() {
    try {
      loader.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Names the provider when a class it needs is missing or too new, which ServiceLoader does not.
   */
  private static final class NamingLoader extends ClassLoader implements Closeable {
    private final URLClassLoader jars;

    NamingLoader(URL[] jars, ClassLoader parent) {
      this(new URLClassLoader(jars, parent));
    }

    private NamingLoader(URLClassLoader jars) {
      super(jars);
      this.jars = jars;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      try {
        return super.loadClass(name, resolve);
      } catch (LinkageError e) {
        throw new ServiceConfigurationError(name, e);
      }
    }

    @Override
    public void close() throws IOException {
      jars.close();
    }
  }
}
