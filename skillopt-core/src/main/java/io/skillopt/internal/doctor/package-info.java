/**
 * Checks, without a model call or a write, that a night could run and that its rules would be read.
 */
@NullMarked
package io.skillopt.internal.doctor;

import org.jspecify.annotations.NullMarked;
