/** The tables that the soak writes to, and their own account of what was committed. */
@NullMarked
package io.millrace.bench.soak.source;

import org.jspecify.annotations.NullMarked;
