/** skillopt for Spring Boot: start from {@link io.skillopt.spring.SkilloptFactory}. */
@NullMarked
package io.skillopt.spring;

import org.jspecify.annotations.NullMarked;
