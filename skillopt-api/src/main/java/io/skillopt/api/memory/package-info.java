/** The SPI that keeps an agent's long-term memory. */
@NullMarked
package io.skillopt.api.memory;

import org.jspecify.annotations.NullMarked;
