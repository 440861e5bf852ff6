/** Chooses the tasks that a rule is learned from and the tasks that can prove it. */
@NullMarked
package io.skillopt.internal.learn.evidence;

import org.jspecify.annotations.NullMarked;
