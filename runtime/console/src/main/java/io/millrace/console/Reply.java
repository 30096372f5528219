package io.millrace.console;

import java.util.function.Consumer;

/** Takes what a call gives back, as it comes. Each method throws once the caller has gone. */
public interface Reply<A> {
    void answer(A answer);

    /** A sentence for a person. */
    void note(String note);

    /** Shows that the call goes on, and sends what is buffered. */
    default void alive() {}

    static <A> Reply<A> of(Consumer<A> answers, Consumer<String> notes) {
        return new Reply<>() {
            @Override
            public void answer(A answer) {
                answers.accept(answer);
            }

            @Override
            public void note(String note) {
                notes.accept(note);
            }
        };
    }
}
