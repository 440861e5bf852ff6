/** One nightly job for each project, on cron or on the Windows Task Scheduler. */
@NullMarked
package io.skillopt.internal.schedule;

import org.jspecify.annotations.NullMarked;
