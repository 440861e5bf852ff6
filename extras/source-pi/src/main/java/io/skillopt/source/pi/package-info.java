/** Reads the session logs of the Pi coding agent. */
@NullMarked
package io.skillopt.source.pi;

import org.jspecify.annotations.NullMarked;
