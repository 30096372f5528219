/** Proves that targets equal their sources while both are written, and mends the rows that differ. */
@NullMarked
package io.millrace.compare;

import org.jspecify.annotations.NullMarked;
