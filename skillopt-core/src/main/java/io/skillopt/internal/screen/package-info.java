/** Narrows several edits to one candidate, on training tasks alone. */
@NullMarked
package io.skillopt.internal.screen;

import org.jspecify.annotations.NullMarked;
