/** Not API: shared by the tests of skillopt's own plugins. */
@NullMarked
package io.skillopt.testkit.internal;

import org.jspecify.annotations.NullMarked;
