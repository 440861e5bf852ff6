/** The built-in gates and their statistics. */
@NullMarked
package io.skillopt.internal.learn.gate;

import org.jspecify.annotations.NullMarked;
