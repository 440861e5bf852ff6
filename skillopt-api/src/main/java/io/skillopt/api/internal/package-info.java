/** Not API. */
@NullMarked
package io.skillopt.api.internal;

import org.jspecify.annotations.NullMarked;
