/** Reads the rows that a source or a target holds now, outside any leg. */
@NullMarked
package io.millrace.reading;

import org.jspecify.annotations.NullMarked;
