/** What is kept between nights: lessons, rules, trials, requests, the cursor and the lock. */
@NullMarked
package io.skillopt.internal.store;

import org.jspecify.annotations.NullMarked;
