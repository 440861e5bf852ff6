/** Reads the rollouts of OpenAI's Codex CLI. */
@NullMarked
package io.skillopt.source.codex;

import org.jspecify.annotations.NullMarked;
