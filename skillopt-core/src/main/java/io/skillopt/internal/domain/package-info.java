/** The values that the stages pass to each other. */
@NullMarked
package io.skillopt.internal.domain;

import org.jspecify.annotations.NullMarked;
