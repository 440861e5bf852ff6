/** Which tasks teach and which prove: the split, and the studies made from it. */
@NullMarked
package io.skillopt.internal.split;

import org.jspecify.annotations.NullMarked;
