/** Plug-ins that do wrong on purpose, to show that the soak notices. They run inside Millrace. */
@NullMarked
package io.millrace.bench.soak.plant;

import org.jspecify.annotations.NullMarked;
