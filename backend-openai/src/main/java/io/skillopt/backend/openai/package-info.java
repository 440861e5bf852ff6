/** Calls any Chat Completions server, and Azure OpenAI. */
@NullMarked
package io.skillopt.backend.openai;

import org.jspecify.annotations.NullMarked;
