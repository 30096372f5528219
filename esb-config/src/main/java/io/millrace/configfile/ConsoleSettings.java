package io.millrace.configfile;

import io.millrace.config.ListenAddress;
import io.millrace.config.Secret;
import io.millrace.config.Setting;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The keys under {@code console}. */
public record ConsoleSettings(
        @Setting(value = "False opens no port for the console, metrics and health.", orElse = "true")
        boolean enabled,

        @Setting("The address to listen on. Left out: 127.0.0.1:8642, or a free port if that is taken.") @Nullable
        ListenAddress listen,

        @Setting("Who may log in. Any address but loopback needs it.") @Nullable
        String user,

        @Setting("The user's password.") @Nullable Secret password,

        @Setting("The host names by which browsers reach the console, besides that of listen.")
        List<String> hosts,

        @Setting("A bearer token that reads the metrics and nothing else.") @Nullable
        Secret metricsToken,

        @Setting("Serves HTTPS in place of HTTP.") @Nullable Tls tls) {
    private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[::1]");
    private static final Pattern HOST = Pattern.compile("[\\w.-]+");
    private static final int SHORTEST_PASSWORD = 8;
    private static final int SHORTEST_TOKEN = 16;

    /** The server's certificate and key, as PEM files or in a key store. */
    public record Tls(
            @Setting("A PEM file with the certificate, followed by those that signed it.") @Nullable
            Path certificate,

            @Setting("A PEM file with the private key, in PKCS #8 and not encrypted.") @Nullable
            Path key,

            @Setting("A PKCS #12 file, in place of certificate and key.") @Nullable
            Path keyStore,

            @Setting("The key store's password.") @Nullable Secret keyStorePassword) {
        public Tls {
            if ((certificate == null) != (key == null) || (key == null) == (keyStore == null)) {
                throw new IllegalArgumentException("write either certificate and key, or key-store");
            }
        }
    }

    public ConsoleSettings {
        if ((user == null) != (password == null)) {
            throw new IllegalArgumentException("write both user and password, or neither");
        }
        if (user != null && (user.isEmpty() || user.contains(":"))) {
            throw new IllegalArgumentException("write a user that is not empty and has no colon");
        }
        if (user == null && listen != null && !isLoopback(listen)) {
            throw new IllegalArgumentException(
                    "other machines can reach " + listen + "; add user and password, or listen on 127.0.0.1");
        }
        requireLength("password", password, SHORTEST_PASSWORD);
        requireLength("metrics-token", metricsToken, SHORTEST_TOKEN);
        for (String host : hosts) {
            if (!HOST.matcher(host).matches()) {
                throw new IllegalArgumentException(
                        "'" + host + "' is not a host name; write it without scheme and port, as in cdc.example.com");
            }
        }
    }

    /** Whether only this machine can reach the console. */
    public boolean local() {
        return listen == null || isLoopback(listen);
    }

    private static boolean isLoopback(ListenAddress address) {
        return LOOPBACK.matcher(address.host()).matches();
    }

    private static void requireLength(String key, @Nullable Secret secret, int shortest) {
        if (secret != null && secret.reveal().strip().length() < shortest) {
            throw new IllegalArgumentException(
                    key + " is too easy to guess; write at least " + shortest + " characters");
        }
    }
}
