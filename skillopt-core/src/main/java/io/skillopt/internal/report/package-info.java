/** Tells a person what a night found: in the terminal, in Markdown, and as one page. */
@NullMarked
package io.skillopt.internal.report;

import org.jspecify.annotations.NullMarked;
