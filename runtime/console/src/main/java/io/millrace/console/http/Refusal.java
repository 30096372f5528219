package io.millrace.console.http;

/** Ends a request with an error status, and a sentence that says what to do. */
public final class Refusal extends RuntimeException {
    public static final int TOO_MANY_REQUESTS = 429;

    private static final long serialVersionUID = 1L;

    private final int status;

    public Refusal(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }

    int status() {
        return status;
    }
}
