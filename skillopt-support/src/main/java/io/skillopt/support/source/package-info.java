/** What several session sources need: reading a database, and finding instruction files. */
@NullMarked
package io.skillopt.support.source;

import org.jspecify.annotations.NullMarked;
