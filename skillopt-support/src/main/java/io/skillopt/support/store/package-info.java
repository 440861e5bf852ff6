/**
 * A tenant's part of a state store as a file system, so that one body of code serves files and
 * databases.
 */
@NullMarked
package io.skillopt.support.store;

import org.jspecify.annotations.NullMarked;
