/** The requests that a project has seen, kept so that evidence grows over nights. */
@NullMarked
package io.skillopt.internal.archive;

import org.jspecify.annotations.NullMarked;
