package io.millrace.bench.soak;

/** Work for a thread of its own. */
interface Job {
    void run() throws Exception;
}
