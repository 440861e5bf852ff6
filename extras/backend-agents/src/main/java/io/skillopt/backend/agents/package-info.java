/**
 * Calls a model through the user's installed agent CLI, with everything but the model switched off.
 */
@NullMarked
package io.skillopt.backend.agents;

import org.jspecify.annotations.NullMarked;
