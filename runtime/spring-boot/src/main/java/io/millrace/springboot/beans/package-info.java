/** Reads from an application's beans where they connect to, and as whom. */
@NullMarked
package io.millrace.springboot.beans;

import org.jspecify.annotations.NullMarked;
