/** Hashes, JSON, and files that are private and never half written. */
@NullMarked
package io.skillopt.internal.io;

import org.jspecify.annotations.NullMarked;
