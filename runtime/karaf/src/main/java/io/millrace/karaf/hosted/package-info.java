/** What runs on Millrace's own class path within Karaf. */
@NullMarked
package io.millrace.karaf.hosted;

import org.jspecify.annotations.NullMarked;
