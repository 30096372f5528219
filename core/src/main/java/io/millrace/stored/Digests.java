package io.millrace.stored;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** The digest behind names and keys that are stored. */
public final class Digests {
    private Digests() {}

    public static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has it", e);
        }
    }
}
