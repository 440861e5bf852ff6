/** Reads OpenCode's database of sessions. */
@NullMarked
package io.skillopt.source.opencode;

import org.jspecify.annotations.NullMarked;
