package io.millrace.console;

import io.millrace.engine.Engine;
import java.time.Duration;

/**
 * One thing that a running process can be asked.
 *
 * @param silence how long a caller waits for the next line; zero for as long as it takes
 */
public record Call<R, A>(String name, Class<R> request, Class<A> answer, Duration silence, Handler<R, A> handler) {
    /** Returns when the request has been carried out. */
    public interface Handler<R, A> {
        void answer(Engine engine, R request, Reply<A> reply) throws InterruptedException;
    }

    String path() {
        return "/api/" + name;
    }
}
