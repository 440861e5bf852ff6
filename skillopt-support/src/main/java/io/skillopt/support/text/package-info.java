/** Words, sentences and the likeness of texts. */
@NullMarked
package io.skillopt.support.text;

import org.jspecify.annotations.NullMarked;
