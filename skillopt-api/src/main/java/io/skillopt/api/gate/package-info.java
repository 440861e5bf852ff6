/** The SPI that decides whether held-out tasks prove an edit. */
@NullMarked
package io.skillopt.api.gate;

import org.jspecify.annotations.NullMarked;
