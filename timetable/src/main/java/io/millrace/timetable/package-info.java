/** When things fall due: cron, intervals and daily windows, in a time zone. */
@NullMarked
package io.millrace.timetable;

import org.jspecify.annotations.NullMarked;
