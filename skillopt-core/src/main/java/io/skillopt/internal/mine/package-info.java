/** Finds requests and their corrections in sessions, and files them in the archive. */
@NullMarked
package io.skillopt.internal.mine;

import org.jspecify.annotations.NullMarked;
