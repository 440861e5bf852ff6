/** The SPI that asks a model. */
@NullMarked
package io.skillopt.api.backend;

import org.jspecify.annotations.NullMarked;
