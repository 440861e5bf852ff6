/** Keeping state in a database of your own. */
@NullMarked
package io.skillopt.api.state;

import org.jspecify.annotations.NullMarked;
