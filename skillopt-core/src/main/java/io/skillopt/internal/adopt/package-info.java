/** Stages rules, adopts them and rolls them back. */
@NullMarked
package io.skillopt.internal.adopt;

import org.jspecify.annotations.NullMarked;
