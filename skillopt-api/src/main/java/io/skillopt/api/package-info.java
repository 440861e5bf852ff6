/** What every plugin shares: providers, their settings, and the context a host hands them. */
@NullMarked
package io.skillopt.api;

import org.jspecify.annotations.NullMarked;
