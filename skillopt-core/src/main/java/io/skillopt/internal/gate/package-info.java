/** The built-in gates, and the rounds of held-out replays that feed any gate. */
@NullMarked
package io.skillopt.internal.gate;

import org.jspecify.annotations.NullMarked;
