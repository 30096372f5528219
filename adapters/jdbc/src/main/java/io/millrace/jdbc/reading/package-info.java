/** Reads whole tables of a source or a target as they stand. */
@NullMarked
package io.millrace.jdbc.reading;

import org.jspecify.annotations.NullMarked;
