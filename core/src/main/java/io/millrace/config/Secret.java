package io.millrace.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;

/** A password or a key. It never shows in text unless it is asked for by name. */
public record Secret(String reveal) {
    private static final SecureRandom RANDOM = new SecureRandom();

    /** A new secret of 128 random bits. */
    public static Secret random() {
        byte[] bits = new byte[16];
        RANDOM.nextBytes(bits);
        return new Secret(HexFormat.of().formatHex(bits));
    }

    /** Takes as long whichever characters differ. */
    public boolean matches(String given) {
        return MessageDigest.isEqual(given.getBytes(UTF_8), reveal.getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return "***";
    }
}
