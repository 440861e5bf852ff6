/** Every file and JSON key of SkillOpt-Sleep. */
@NullMarked
package io.skillopt.internal.peer;

import org.jspecify.annotations.NullMarked;
