/** Core's commands and tools. */
@NullMarked
package io.skillopt.internal.operation;

import org.jspecify.annotations.NullMarked;
