/** The values that pass between the stages of a night. */
@NullMarked
package io.skillopt.internal.model;

import org.jspecify.annotations.NullMarked;
