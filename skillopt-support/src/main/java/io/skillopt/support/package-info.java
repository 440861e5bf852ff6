/** Plumbing that skillopt's own jars share. It is no API, and may change in any release. */
@NullMarked
package io.skillopt.support;

import org.jspecify.annotations.NullMarked;
