/** What a process shows of its legs over time, and to monitoring systems. */
@NullMarked
package io.millrace.console.monitoring;

import org.jspecify.annotations.NullMarked;
