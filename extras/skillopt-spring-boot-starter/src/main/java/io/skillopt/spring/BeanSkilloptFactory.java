package io.skillopt.spring;

import io.skillopt.Skillopt;
import io.skillopt.api.SkilloptException;
import io.skillopt.api.backend.Backend;
import io.skillopt.api.memory.MemoryStore;
import io.skillopt.api.redact.RedactionRule;
import io.skillopt.api.state.StateStore;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;

/**
 * Builds each tenant's instance from the properties and the beans. Beans are looked up on use, as a
 * chat model may depend on tools that depend on this factory.
 */
final class BeanSkilloptFactory implements SkilloptFactory, SmartInitializingSingleton {
  /** Stands between the factory and Spring AI, which may be absent. */
  interface DefaultBackend {
    Optional<Backend> find();
  }

  private final BeanFactory beans;
  private final SharedSettings settings;
  private final @Nullable String directory;
  private final ClassLoader classLoader;

  BeanSkilloptFactory(BeanFactory beans, SkilloptProperties properties, ClassLoader classLoader) {
    this.beans = beans;
    this.classLoader = classLoader;
    settings = new SharedSettings(properties.settings(), System.getenv());
    directory = properties.directory();
  }

  @Override
  public Skillopt open(String tenant) {
    StateStore store = all(StateStore.class).getIfAvailable();
    Skillopt.Builder builder =
        configured(store == null ? folders().builder(tenant) : Skillopt.builder(store, tenant));
    all(SkilloptCustomizer.class).orderedStream().forEach(each -> each.customize(tenant, builder));
    return builder.build();
  }

  /** Has a wrong setting stop the start, and not a user's first request. It stores nothing. */
  @Override
  public void afterSingletonsInstantiated() {
    StateStore store = all(StateStore.class).getIfAvailable();
    configured(store == null ? folders().ofNoTenant() : Skillopt.builder(store, "check"))
        .build()
        .close();
  }

  private Skillopt.Builder configured(Skillopt.Builder builder) {
    // A pool's thread may have a class loader that cannot see into a fat jar.
    settings.applyTo(builder).classLoader(classLoader);
    if (!settings.choosesBackend()) {
      Optional.ofNullable(all(Backend.class).getIfAvailable())
          .or(() -> all(DefaultBackend.class).stream().findFirst().flatMap(DefaultBackend::find))
          .ifPresent(builder::backend);
    }
    all(MemoryStore.class).ifAvailable(builder::memoryStore);
    all(RedactionRule.class).orderedStream().forEach(builder::redactionRule);
    return builder;
  }

  private TenantFolders folders() {
    if (directory == null || directory.isBlank()) {
      throw SkilloptException.refused(
          "invalid_config",
          "skillopt has nowhere to keep its tenants: add io.skillopt:store-jdbc and a DataSource,"
              + " define a StateStore bean, or set skillopt.directory");
    }
    return new TenantFolders(Path.of(directory));
  }

  private <T> ObjectProvider<T> all(Class<T> type) {
    return beans.getBeanProvider(type);
  }
}
