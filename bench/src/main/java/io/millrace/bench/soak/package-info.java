/** Runs the packaged command under faults, and checks what it delivers. */
@NullMarked
package io.millrace.bench.soak;

import org.jspecify.annotations.NullMarked;
