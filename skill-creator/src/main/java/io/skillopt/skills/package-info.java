/** Creates, validates, packages and tunes skills. */
@NullMarked
package io.skillopt.skills;

import org.jspecify.annotations.NullMarked;
