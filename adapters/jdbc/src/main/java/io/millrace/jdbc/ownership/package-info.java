/** Lets a database decide which process owns a leg, and ends the sessions of one that has frozen. */
@NullMarked
package io.millrace.jdbc.ownership;

import org.jspecify.annotations.NullMarked;
