/** The route target, which an application's own Camel route consumes with from("millrace:PIPELINE"). */
@NullMarked
package io.millrace.camel.route;

import org.jspecify.annotations.NullMarked;
