/** Takes each study from its failures to a verdict, and remembers the trials. */
@NullMarked
package io.skillopt.internal.learn;

import org.jspecify.annotations.NullMarked;
