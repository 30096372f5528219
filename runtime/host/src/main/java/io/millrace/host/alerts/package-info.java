/** Tells people about Millrace itself, by mail or webhook. */
@NullMarked
package io.millrace.host.alerts;

import org.jspecify.annotations.NullMarked;
