/** Scores documents on tasks, by replay and a judge. */
@NullMarked
package io.skillopt.internal.evaluate;

import org.jspecify.annotations.NullMarked;
