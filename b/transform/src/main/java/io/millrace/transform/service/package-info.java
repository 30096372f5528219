/** Looks rows up in REST and SOAP services. */
@NullMarked
package io.millrace.transform.service;

import org.jspecify.annotations.NullMarked;
