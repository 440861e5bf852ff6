/** The SPI that translates an agent's history into sessions. */
@NullMarked
package io.skillopt.api.source;

import org.jspecify.annotations.NullMarked;
