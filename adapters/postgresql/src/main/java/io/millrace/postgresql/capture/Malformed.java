package io.millrace.postgresql.capture;

import io.millrace.problem.Problem;

/** For a message that does not follow pgoutput's protocol. */
final class Malformed {
    private Malformed() {}

    static Problem message(String what) {
        return Problem.lasting(
                "unreadable-log",
                "the server sent " + what + " that Millrace cannot read",
                "Start Millrace again, which reads it anew. If this comes back, reload with 'millrace refresh'.");
    }
}
