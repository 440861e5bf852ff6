/** Reads Cursor's agent transcripts. */
@NullMarked
package io.skillopt.source.cursor;

import org.jspecify.annotations.NullMarked;
