/** Takes sessions from the sources: filtered, redacted, capped, and each turn once. */
@NullMarked
package io.skillopt.internal.harvest;

import org.jspecify.annotations.NullMarked;
