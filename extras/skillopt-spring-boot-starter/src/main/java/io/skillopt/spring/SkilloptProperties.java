package io.skillopt.spring;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The properties under {@code skillopt}.
 *
 * @param enabled Whether to make skillopt's beans.
 * @param directory Folder that holds a folder for each tenant, if there is no StateStore bean.
 * @param settings Settings for every tenant, by their keys in skillopt's configuration.
 * @param jdbc The stores in the database.
 */
@ConfigurationProperties("skillopt")
record SkilloptProperties(
    @DefaultValue("true") boolean enabled,
    @Nullable String directory,
    @DefaultValue Map<String, String> settings,
    @DefaultValue Jdbc jdbc) {

  /**
   * The properties under {@code skillopt.jdbc}.
   *
   * @param enabled Whether to keep state and memory in the DataSource when store-jdbc is there.
   */
  record Jdbc(@DefaultValue("true") boolean enabled) {}
}
