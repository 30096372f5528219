/** The servers, the disk and the process that the soak runs and disturbs. */
@NullMarked
package io.millrace.bench.soak.rig;

import org.jspecify.annotations.NullMarked;
