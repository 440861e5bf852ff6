/** Proposals that wait for the user, and the record of what was decided about them. */
@NullMarked
package io.skillopt.internal.stage;

import org.jspecify.annotations.NullMarked;
