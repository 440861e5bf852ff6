/** Whether the rules that an agent loads were kept. */
@NullMarked
package io.skillopt.internal.watch;

import org.jspecify.annotations.NullMarked;
