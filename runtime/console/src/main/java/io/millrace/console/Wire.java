package io.millrace.console;

import java.io.IOException;
import java.time.Duration;
import java.util.function.Consumer;

/** A way to one process's API. */
interface Wire {
    /** @param silence how long to wait for the next line; zero for as long as it takes */
    void call(String path, String request, Duration silence, Consumer<String> lines) throws IOException;
}
