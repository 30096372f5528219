/** Starts and stops all that a running process consists of. */
@NullMarked
package io.millrace.host;

import org.jspecify.annotations.NullMarked;
