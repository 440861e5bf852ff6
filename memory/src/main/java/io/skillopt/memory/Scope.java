package io.skillopt.memory;

import io.skillopt.api.Context;
import io.skillopt.api.Setting;
import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.api.memory.MemoryStore;
import io.skillopt.support.RealPaths;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Whose memory a call works on: which namespaces it reads, writes and may name. */
sealed interface Scope permits ProjectScope, TenantScope {
  Setting<Boolean> SHARED =
      Setting.flag(
              "memory_shared",
              "Use the memory that all projects share; off in an embedded instance.")
          .withDefault(true);
  Setting<String> TENANT =
      Setting.text(
          "memory_tenant",
          "Share nothing, and keep memory under this name instead of the project's path.");

  /** Who last wrote an entry's text. */
  enum Author {
    SELF,
    OTHER,
    UNKNOWN
  }

  static Scope of(Context context, MemoryStore store) throws IOException {
    Optional<String> tenant = context.find(TENANT);
    if (tenant.isPresent()) {
      return TenantScope.of(tenant.get(), tenant.get());
    }
    Path project = RealPaths.orSame(context.project());
    return context.get(SHARED)
        ? ProjectScope.of(context, store)
        : TenantScope.of(Namespaces.folderName(project.toString()), project.toString());
  }

  /** Returns the namespaces of a call that names none, top first. A new entry goes to the top. */
  List<String> layers() throws IOException;

  /** Returns a namespace that nobody else uses. It need not exist. */
  String own();

  /** Returns the store's name for the namespace that a caller names. */
  String resolve(String name);

  boolean reaches(String namespace, boolean asOperator) throws IOException;

  Author authorOf(MemoryEntry entry);

  /** Adds to an entry's attributes what {@link #authorOf} will know it by. */
  default void sign(Map<String, Object> attributes) {}
}
