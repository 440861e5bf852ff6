/** Scores an answer against its criterion. */
@NullMarked
package io.skillopt.internal.judge;

import org.jspecify.annotations.NullMarked;
