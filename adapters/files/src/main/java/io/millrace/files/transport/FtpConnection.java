package io.millrace.files.transport;

import io.millrace.config.Secret;
import io.millrace.config.Setting;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An entry under {@code connections} that names an FTP or FTPS server. */
public record FtpConnection(
        @Setting("ftp://host:port, or ftps://host:port for TLS.")
        String url,

        @Setting("The user to log in as. Left out: anonymous.") @Nullable
        String user,

        @Setting("The user's password.") @Nullable Secret password,

        @Setting("Whether TLS starts at once, not after AUTH TLS. Left out: only on port 990.") @Nullable
        Boolean implicit,

        @Setting("A PEM file of the certificates to trust, instead of Java's own.") @Nullable
        Path caFile)
        implements FileServer {
    private static final Map<String, Integer> PORTS = Map.of("ftp", 21, "ftps", 21);
    private static final int IMPLICIT_PORT = 990;

    public FtpConnection {
        if (ServerAddress.of(url, PORTS).scheme().equals("ftp") && (implicit != null || caFile != null)) {
            throw new IllegalArgumentException("implicit and ca-file are settings of TLS; start the url with ftps://");
        }
    }

    @Override
    public Transport connect() {
        return FtpLogin.connect(this, ServerAddress.TIMEOUT_MILLIS);
    }

    @Override
    public String describe() {
        return address() + "/";
    }

    ServerAddress address() {
        return ServerAddress.of(url, Boolean.TRUE.equals(implicit) ? Map.of("ftps", IMPLICIT_PORT) : PORTS);
    }

    boolean startsWithTls() {
        return implicit == null ? address().port() == IMPLICIT_PORT : implicit;
    }
}
