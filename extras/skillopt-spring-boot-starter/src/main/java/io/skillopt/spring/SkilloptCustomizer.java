package io.skillopt.spring;

import io.skillopt.Skillopt;

/** A bean that changes a tenant's builder after the properties, as to add an agent or a judge. */
@FunctionalInterface
public interface SkilloptCustomizer {
  /** Is called, from any thread, each time that a tenant is opened. */
  void customize(String tenant, Skillopt.Builder builder);
}
