/** Reads the sessions of Copilot Chat in VS Code. */
@NullMarked
package io.skillopt.source.copilot;

import org.jspecify.annotations.NullMarked;
