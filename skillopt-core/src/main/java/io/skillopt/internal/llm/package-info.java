/** Asks a model, within the budget, with the cache and retries. */
@NullMarked
package io.skillopt.internal.llm;

import org.jspecify.annotations.NullMarked;
