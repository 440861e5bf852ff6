/** Reads the session store of GitHub's Copilot CLI. */
@NullMarked
package io.skillopt.source.copilotcli;

import org.jspecify.annotations.NullMarked;
