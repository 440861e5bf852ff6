/** The notes on a memory entry's versions, which its tools write and forgetting changes. */
@NullMarked
package io.skillopt.support.memory;

import org.jspecify.annotations.NullMarked;
