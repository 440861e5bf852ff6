/** Settings, and the layers they are read from. */
@NullMarked
package io.skillopt.internal.config;

import org.jspecify.annotations.NullMarked;
