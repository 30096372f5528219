/** Runs Millrace inside a Spring Boot application. */
@NullMarked
package io.millrace.springboot;

import org.jspecify.annotations.NullMarked;
