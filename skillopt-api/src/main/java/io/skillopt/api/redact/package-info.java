/** The boundary that secrets do not cross. */
@NullMarked
package io.skillopt.api.redact;

import org.jspecify.annotations.NullMarked;
