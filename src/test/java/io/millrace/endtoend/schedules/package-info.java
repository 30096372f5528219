/** Schedules and alerts, in this process and by a clock that the tests set. */
@NullMarked
package io.millrace.endtoend.schedules;

import org.jspecify.annotations.NullMarked;
