/** When pipelines run, what follows a run, and who hears of trouble. */
@NullMarked
package io.millrace.configfile.operations;

import org.jspecify.annotations.NullMarked;
