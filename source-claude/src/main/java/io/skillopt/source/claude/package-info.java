/** Reads Claude Code's transcripts. */
@NullMarked
package io.skillopt.source.claude;

import org.jspecify.annotations.NullMarked;
