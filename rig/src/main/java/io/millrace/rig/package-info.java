/** Runs two Millrace processes on an Artemis pair under load, and kills or freezes each of the four. */
@NullMarked
package io.millrace.rig;

import org.jspecify.annotations.NullMarked;
