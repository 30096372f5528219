package io.millrace.bench.survey;

import io.millrace.bench.harness.Lane;

/** Work before or after a run, which is not timed. */
@FunctionalInterface
interface Chore {
    Chore NONE = lane -> {};

    void in(Lane lane) throws Exception;
}
