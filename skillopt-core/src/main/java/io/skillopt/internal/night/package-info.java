/** One night from end to end, and what a project remembers between nights. */
@NullMarked
package io.skillopt.internal.night;

import org.jspecify.annotations.NullMarked;
