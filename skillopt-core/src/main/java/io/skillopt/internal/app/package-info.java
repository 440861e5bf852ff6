/** Finds the plugins and wires the stages into the services that embedders and commands call. */
@NullMarked
package io.skillopt.internal.app;

import org.jspecify.annotations.NullMarked;
