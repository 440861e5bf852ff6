/** Proposes patches, screens them and puts them to the gate. */
@NullMarked
package io.skillopt.internal.learn;

import org.jspecify.annotations.NullMarked;
