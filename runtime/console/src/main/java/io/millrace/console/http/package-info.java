/** The JDK's HTTP server, with bounds on what one client can take. */
@NullMarked
package io.millrace.console.http;

import org.jspecify.annotations.NullMarked;
