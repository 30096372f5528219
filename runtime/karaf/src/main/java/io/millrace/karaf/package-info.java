/** The bundle's own classes. They see OSGi and Karaf, and none of Millrace's jars. */
@NullMarked
package io.millrace.karaf;

import org.jspecify.annotations.NullMarked;
