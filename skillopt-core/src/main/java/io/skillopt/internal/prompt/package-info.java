/** Renders prompts, and finds the JSON in replies. */
@NullMarked
package io.skillopt.internal.prompt;

import org.jspecify.annotations.NullMarked;
