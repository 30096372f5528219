package io.millrace.console;

import io.millrace.stored.StoredFormat;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How to reach a running process, which legs it runs, and its console's link. It holds the token, so only its owner may read the file. */
record Registration(
        long pid,
        int port,
        String token,
        Set<String> legs,
        @Nullable String console) {
    static final StoredFormat<Registration> FORMAT = new StoredFormat<>("process file", 1, Registration.class);

    @Override
    public String toString() {
        return "process " + pid;
    }
}
