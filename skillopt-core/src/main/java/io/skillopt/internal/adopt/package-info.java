/** The only code that writes a live file: adoption, its undoing, and the lock they run under. */
@NullMarked
package io.skillopt.internal.adopt;

import org.jspecify.annotations.NullMarked;
