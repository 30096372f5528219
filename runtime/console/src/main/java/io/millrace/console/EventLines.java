package io.millrace.console;

import io.millrace.problem.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;

/** Writes a reply as {@link Event}s, one a line. Answers are buffered until a line of another kind. */
record EventLines<A>(Writer body) implements Reply<A> {
    @Override
    public void answer(A answer) {
        send(new Event<>(answer, null, null, null));
    }

    @Override
    public void note(String note) {
        send(new Event<>(null, note, null, null));
    }

    @Override
    public void alive() {
        send(new Event<>(null, null, null, null));
    }

    void failed(List<Problem> problems) {
        send(new Event<>(null, null, problems, null));
    }

    void done() {
        send(new Event<>(null, null, null, true));
    }

    private synchronized void send(Event<A> event) {
        try {
            body.append(Json.write(event)).append('\n');
            if (event.answer() == null) {
                body.flush();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
