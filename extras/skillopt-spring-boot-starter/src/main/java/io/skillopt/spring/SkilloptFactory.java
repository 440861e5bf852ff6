package io.skillopt.spring;

import io.skillopt.Skillopt;
import io.skillopt.api.SkilloptException;

/**
 * Opens the skillopt of any tenant. Nothing is kept between uses, so any replica can serve any
 * number of tenants. It is thread-safe.
 *
 * <pre>{@code
 * try (Skillopt skillopt = factory.open(tenant)) {
 *   return skillopt.offers();
 * }
 * }</pre>
 */
@FunctionalInterface
public interface SkilloptFactory {
  /**
   * Returns a new instance, which the caller closes. A tenant that is new starts empty.
   *
   * @param tenant whose rules and memory; take it from the authenticated caller
   * @throws SkilloptException if that is no name for a tenant
   */
  Skillopt open(String tenant);
}
