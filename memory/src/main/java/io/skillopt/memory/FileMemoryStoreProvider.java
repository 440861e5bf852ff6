package io.skillopt.memory;

import com.google.auto.service.AutoService;
import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.memory.MemoryStore;
import io.skillopt.api.memory.MemoryStoreProvider;
import io.skillopt.support.store.StoreFileSystem;
import java.nio.file.Path;
import java.util.List;

/** Provides the store that keeps memory in the DSH memory plugin's folder. */
@AutoService(MemoryStoreProvider.class)
public final class FileMemoryStoreProvider implements MemoryStoreProvider {
  private static final Setting<Path> DIR =
      Setting.path(
          "memory_dir", "The memory folder; by default $DSH_HOME/memory or ~/.dsh/memory.");
  private static final Setting<Path> DSH_HOME =
      Setting.path("dsh_home", "DSH's home folder.")
          .fromEnvironment("DSH_HOME")
          .withDefault(Path.of("~", ".dsh"));

  /** Shared, as a server opens a store for each call. It holds nothing until the first search. */
  private final Search search = new Search();

  @Override
  public String name() {
    return "files";
  }

  @Override
  public String description() {
    return "Markdown files in the layout of the DSH memory plugin.";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(DIR, IndexLimits.LINES, IndexLimits.BYTES);
  }

  @Override
  public MemoryStore create(Context context) {
    // $DSH_HOME is a folder of the machine, where a tenant that lives in a state store keeps
    // nothing.
    Path dsh =
        context.home().getFileSystem() instanceof StoreFileSystem
            ? context.home().resolve(".dsh")
            : context.get(DSH_HOME);
    Path root = context.find(DIR).orElseGet(() -> dsh.resolve("memory"));
    return new FileMemoryStore(root, context, search);
  }
}
