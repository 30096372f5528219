/** The console's port: who is let in, and what is served there. */
@NullMarked
package io.millrace.console.web;

import org.jspecify.annotations.NullMarked;
