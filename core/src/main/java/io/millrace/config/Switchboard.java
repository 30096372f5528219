package io.millrace.config;

import java.util.List;
import java.util.function.Consumer;

/** Carries calls between the processes that share a broker. Nothing of a call is stored. Any thread may call. */
public interface Switchboard {
    /** Answers one call, on a thread of its own. {@code lines} throws once the caller has gone. */
    interface Answerer {
        void answer(String request, Consumer<String> lines);
    }

    /** Takes calls until the result is closed, through any outage of the broker. */
    AutoCloseable attach(Answerer answerer);

    /** One for each process that is attached. A number holds only until that process has to connect again. */
    List<String> numbers();

    /** Returns when the answerer has. Fails with a passing problem if its process ends or freezes before. */
    void call(String number, String request, Consumer<String> lines);
}
