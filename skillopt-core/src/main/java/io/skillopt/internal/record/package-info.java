/** The history of an embedded agent that writes no transcripts of its own. */
@NullMarked
package io.skillopt.internal.record;

import org.jspecify.annotations.NullMarked;
