/** Every operation and its wording. Only the doors call this package. */
@NullMarked
package io.skillopt.internal.commands;

import org.jspecify.annotations.NullMarked;
