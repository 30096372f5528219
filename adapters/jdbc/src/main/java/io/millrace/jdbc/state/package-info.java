/** Keeps copies of the legs' state in a table that all processes can reach. */
@NullMarked
package io.millrace.jdbc.state;

import org.jspecify.annotations.NullMarked;
