/** Writes prompts to files and takes the answers from files. */
@NullMarked
package io.skillopt.backend.handoff;

import org.jspecify.annotations.NullMarked;
