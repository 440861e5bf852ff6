/** Layers the config, and turns it into one record of options for each stage. */
@NullMarked
package io.skillopt.internal.settings;

import org.jspecify.annotations.NullMarked;
