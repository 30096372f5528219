package io.millrace.files.transport;

import io.millrace.config.Secret;
import io.millrace.config.Setting;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An entry under {@code connections} that names an SFTP server. */
public record SftpConnection(
        @Setting("sftp://host:port") String url,
        @Setting("The user to log in as.") @Nullable String user,
        @Setting("The user's password.") @Nullable Secret password,

        @Setting("The file of the user's private key.") @Nullable
        Path privateKey,

        @Setting("The private key's passphrase.") @Nullable Secret passphrase,

        @Setting("The fingerprints of the host keys to trust, as ssh-keygen -l prints them: SHA256:...")
        List<String> hostKey,

        @Setting("The file of trusted host keys. Left out: ~/.ssh/known_hosts.") @Nullable
        Path knownHosts)
        implements FileServer {
    private static final Map<String, Integer> PORTS = Map.of("sftp", 22);

    public SftpConnection {
        String inUrl = ServerAddress.of(url, PORTS).user();
        user = user == null ? inUrl : user;
        if (user == null || (password == null && privateKey == null)) {
            throw new IllegalArgumentException("the login is incomplete; give a user, and a password or a private-key");
        }
        if (!hostKey.stream().allMatch(key -> key.startsWith("SHA256:"))) {
            throw new IllegalArgumentException(
                    "host-key is not a fingerprint; write the SHA256:... that ssh-keygen -l prints");
        }
        if (!hostKey.isEmpty() && knownHosts != null) {
            throw new IllegalArgumentException("host-key and known-hosts are both set; keep one of them");
        }
    }

    @Override
    public Transport connect() {
        return new SftpLogin(this).open(ServerAddress.TIMEOUT_MILLIS);
    }

    @Override
    public String describe() {
        return address() + "/";
    }

    ServerAddress address() {
        return ServerAddress.of(url, PORTS);
    }
}
