/** Words, sentences and likeness of texts in any script, all in linear time. */
@NullMarked
package io.skillopt.internal.text;

import org.jspecify.annotations.NullMarked;
