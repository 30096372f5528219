/** The cases of the row {@code survey}, and the files and databases that they read and write. */
@NullMarked
package io.millrace.bench.survey;

import org.jspecify.annotations.NullMarked;
