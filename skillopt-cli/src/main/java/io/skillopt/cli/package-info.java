/** The command line and the MCP server: doors onto the operations, which they do not know. */
@NullMarked
package io.skillopt.cli;

import org.jspecify.annotations.NullMarked;
