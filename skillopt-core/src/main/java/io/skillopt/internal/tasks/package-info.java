/** The tasks file: reading one, and the command that exports one. */
@NullMarked
package io.skillopt.internal.tasks;

import org.jspecify.annotations.NullMarked;
