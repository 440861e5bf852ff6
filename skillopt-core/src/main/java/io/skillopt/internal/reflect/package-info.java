/** Turns failures on training tasks into proposed edits. */
@NullMarked
package io.skillopt.internal.reflect;

import org.jspecify.annotations.NullMarked;
