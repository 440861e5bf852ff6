/** Assembles settings and plugins for one project. */
@NullMarked
package io.skillopt.internal.host;

import org.jspecify.annotations.NullMarked;
