/**
 * Layered memory in a folder of Markdown files, and the operations that work on any memory store.
 */
@NullMarked
package io.skillopt.memory;

import org.jspecify.annotations.NullMarked;
