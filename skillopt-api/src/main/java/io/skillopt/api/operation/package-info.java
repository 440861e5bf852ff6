/** Actions declared once and offered as commands and as an agent's tools. */
@NullMarked
package io.skillopt.api.operation;

import org.jspecify.annotations.NullMarked;
