package io.millrace.files.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.millrace.config.Secret;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A real vsftpd or OpenSSH on a free loopback port. It serves this machine's files, to a login made up for it. */
public final class TestServer implements AutoCloseable {
    private static final String HOST = "127.0.0.1";

    private final Protocol protocol;
    private final Path home;
    private final int port;
    private final Secret password = Secret.random();
    private final Process process;

    public enum Protocol {
        FTP,
        FTPS,
        SFTP
    }

    /** @param home an empty directory for its keys and settings */
    public TestServer(Protocol protocol, Path home) throws IOException {
        this.protocol = protocol;
        this.home = home;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getByName(HOST))) {
            port = free.getLocalPort();
        }
        Files.setPosixFilePermissions(home, PosixFilePermissions.fromString("rwx------"));
        process = start(protocol == Protocol.SFTP ? sshd() : vsftpd());
        await().pollInterval(Duration.ofMillis(10)).ignoreExceptions().until(() -> {
            new Socket(HOST, port).close();
            return true;
        });
    }

    public FileServer connection() {
        return protocol == Protocol.SFTP
                ? sftp(List.of(), home.resolve("known_hosts"))
                : ftp(password, protocol == Protocol.FTPS ? home.resolve("certificate.pem") : null);
    }

    /** The same as an entry under a config's {@code connections}. */
    public String configEntry() {
        String login = switch (protocol) {
            case FTP -> "user: anonymous, password";
            case FTPS -> "user: anonymous, ca-file: '" + home + "/certificate.pem', password";
            case SFTP ->
                "user: '%s', private-key: '%s/user', known-hosts: '%s/known_hosts', passphrase"
                        .formatted(System.getProperty("user.name"), home, home);
        };
        return "{url: '" + url() + "', " + login + ": '" + password.reveal() + "'}";
    }

    FtpConnection ftp(Secret given, @Nullable Path trusted) {
        return new FtpConnection(url(), "anonymous", given, null, trusted);
    }

    SftpConnection sftp(List<String> hostKeys, @Nullable Path knownHosts) {
        return new SftpConnection(
                url(), System.getProperty("user.name"), null, home.resolve("user"), password, hostKeys, knownHosts);
    }

    Secret password() {
        return password;
    }

    /** Halts the processes that serve connections. Their sockets stay open. */
    void freezeConnections() throws IOException {
        for (ProcessHandle serving : process.descendants().toList()) {
            start(List.of("sh", "-c", "kill -STOP " + serving.pid())).onExit().join();
        }
    }

    /** Kills the processes that serve connections, as a network failure would cut them. */
    public void cutConnections() {
        process.descendants().toList().forEach(ProcessHandle::destroyForcibly);
    }

    @Override
    public void close() {
        cutConnections();
        process.destroyForcibly().onExit().join();
    }

    private String url() {
        return protocol.name().toLowerCase(Locale.ROOT) + "://" + HOST + ":" + port;
    }

    private List<String> vsftpd() throws IOException {
        String settings =
                """
                listen=YES
                listen_address=%s
                listen_port=%d
                run_as_launching_user=YES
                seccomp_sandbox=NO
                isolate=NO
                isolate_network=NO
                anonymous_enable=YES
                anon_root=%s
                secure_email_list_enable=YES
                email_password_file=%s
                delay_failed_login=0
                write_enable=YES
                anon_upload_enable=YES
                anon_mkdir_write_enable=YES
                anon_other_write_enable=YES
                anon_world_readable_only=NO
                ascii_download_enable=YES
                """.formatted(HOST, port, home, Files.writeString(home.resolve("passwords"), password.reveal() + "\n"));
        if (protocol == Protocol.FTPS) {
            run(("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=test"
                            + " -addext subjectAltName=IP:" + HOST + " -keyout key.pem -out certificate.pem")
                    .split(" "));
            settings += """
                    ssl_enable=YES
                    allow_anon_ssl=YES
                    force_anon_logins_ssl=YES
                    force_anon_data_ssl=YES
                    require_ssl_reuse=YES
                    ssl_ciphers=HIGH
                    rsa_cert_file=%s/certificate.pem
                    rsa_private_key_file=%s/key.pem
                    """.formatted(home, home);
        }
        return List.of(
                program("vsftpd", "vsftpd"),
                Files.writeString(home.resolve("vsftpd.conf"), settings).toString());
    }

    private List<String> sshd() throws IOException {
        run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", "host");
        run("ssh-keygen", "-q", "-t", "ecdsa", "-m", "PEM", "-N", password.reveal(), "-f", "user");
        Files.writeString(
                home.resolve("known_hosts"),
                "[" + HOST + "]:" + port + " " + Files.readString(home.resolve("host.pub")));
        if (System.getProperty("user.name").equals("root")) {
            // Root's sshd refuses to start without it.
            Files.createDirectories(Path.of("/run/sshd"));
        }
        String settings = """
                ListenAddress %s:%d
                HostKey %s/host
                AuthorizedKeysFile %s/user.pub
                AuthenticationMethods publickey
                PidFile none
                StrictModes no
                DisableForwarding yes
                Subsystem sftp internal-sftp
                ForceCommand internal-sftp
                """.formatted(HOST, port, home, home);
        return List.of(
                program("openssh-server", "sshd"),
                "-D",
                "-e",
                "-f",
                Files.writeString(home.resolve("sshd.conf"), settings).toString());
    }

    private void run(String... command) throws IOException {
        assertThat(start(List.of(command)).onExit().join().exitValue())
                .as(command[0])
                .isZero();
    }

    private Process start(List<String> command) throws IOException {
        return new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(home.resolve("log").toFile())
                .start();
    }

    private static String program(String debianPackage, String name) {
        return Stream.of(
                        "/",
                        "/var/cache/millrace/" + debianPackage,
                        System.getProperty("user.home") + "/.cache/millrace/" + debianPackage)
                .map(root -> Path.of(root, "usr/sbin", name))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(name + " is missing; run scripts/install-tools"))
                .toString();
    }
}
