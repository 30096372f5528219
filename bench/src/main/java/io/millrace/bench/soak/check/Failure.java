package io.millrace.bench.soak.check;

/** What the soak is there to find. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Failure(String message) {
        super(message);
    }
}
