/** Reads several sources as one, so that steps see the tables of all in one stream. */
@NullMarked
package io.millrace.combined;

import org.jspecify.annotations.NullMarked;
