/** Compares each target with its source. */
@NullMarked
package io.millrace.bench.soak.check;

import org.jspecify.annotations.NullMarked;
