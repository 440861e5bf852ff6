/** Reads the session logs of DeepSeek Harness. */
@NullMarked
package io.skillopt.source.dsh;

import org.jspecify.annotations.NullMarked;
