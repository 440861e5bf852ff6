/** Attempts tasks under a version of the documents, and has the answers judged. */
@NullMarked
package io.skillopt.internal.replay;

import org.jspecify.annotations.NullMarked;
