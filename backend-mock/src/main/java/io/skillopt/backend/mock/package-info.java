/** A deterministic simulated model that needs no key and no network. */
@NullMarked
package io.skillopt.backend.mock;

import org.jspecify.annotations.NullMarked;
