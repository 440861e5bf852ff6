/** Turns sessions into lessons: with a model, or by cue phrases when there is none. */
@NullMarked
package io.skillopt.internal.mine;

import org.jspecify.annotations.NullMarked;
