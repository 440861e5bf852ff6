/** Contract suites that a plugin's tests extend, and the generators and properties of redaction. */
@NullMarked
package io.skillopt.testkit;

import org.jspecify.annotations.NullMarked;
