package io.skillopt.memory;

import io.skillopt.api.memory.MemoryEntry;
import io.skillopt.api.memory.MemoryStore;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A memory that shares nothing. The tenant's root is one namespace of the store, and every
 * namespace that it names lies under that prefix, so not even the operator's call can leave it.
 */
record TenantScope(String own) implements Scope {
  private static final String PREFIX = "tenant__";
  private static final Pattern NAME =
      Pattern.compile(PREFIX + ".*__" + Namespaces.HASH + "(__.+)?");

  /** The label is for people who look into the store; the identity keeps tenants apart. */
  static TenantScope of(String label, String identity) {
    // With "__" in its label, one tenant's name could lie under another's prefix.
    return new TenantScope(Namespaces.unique(PREFIX + label.replace('_', '-'), identity));
  }

  static boolean isOfATenant(String namespace) {
    return NAME.matcher(namespace).matches();
  }

  @Override
  public List<String> layers() {
    return List.of(own);
  }

  @Override
  public String resolve(String name) {
    if (name.equals(MemoryStore.ROOT)) {
      return own;
    }
    return reaches(name, false) ? name : Namespaces.require(own + "__" + name);
  }

  @Override
  public boolean reaches(String namespace, boolean asOperator) {
    return namespace.equals(own) || namespace.startsWith(own + "__");
  }

  @Override
  public Author authorOf(MemoryEntry entry) {
    return Author.SELF;
  }
}
