/** Every model call of a night: concurrency, retries, the budget and the cache. */
@NullMarked
package io.skillopt.internal.call;

import org.jspecify.annotations.NullMarked;
