/** The library's front door: {@link io.skillopt.Skillopt}. */
@NullMarked
package io.skillopt;

import org.jspecify.annotations.NullMarked;
