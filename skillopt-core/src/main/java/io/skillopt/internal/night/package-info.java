/** One night, from harvest to staging. */
@NullMarked
package io.skillopt.internal.night;

import org.jspecify.annotations.NullMarked;
