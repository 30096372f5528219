package io.millrace.files.transport;

import com.jcraft.jsch.ChannelSftp;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.JSchHostKeyException;
import com.jcraft.jsch.Session;
import com.jcraft.jsch.SocketFactory;
import io.millrace.config.Secret;
import io.millrace.problem.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Base64;
import java.util.Objects;
import org.apache.camel.LoggingLevel;
import org.apache.camel.component.file.remote.SftpConfiguration;
import org.apache.camel.component.file.remote.SftpEndpoint;
import org.apache.camel.component.file.remote.SftpOperations;

/** Has Camel set up the SSH session, but keeps the channel: Camel's operations reconnect unasked and expand patterns. */
final class SftpLogin extends SftpOperations {
    private final SftpConnection settings;
    private final ServerAddress address;

    SftpLogin(SftpConnection settings) {
        this.settings = settings;
        this.address = settings.address();
    }

    Transport open(int patienceMillis) {
        Session session = session();
        // To disconnect the session could block behind a write, so the socket is kept at hand.
        Socket socket = new Socket();
        session.setSocketFactory(connecting(socket));
        try {
            session.connect(ServerAddress.TIMEOUT_MILLIS);
            ChannelSftp channel = (ChannelSftp) session.openChannel("sftp");
            Patience patience = new Patience(socket, patienceMillis);
            patience.begin();
            channel.connect(ServerAddress.TIMEOUT_MILLIS);
            patience.end();
            return new SftpTransport(session, channel, patience, address.path().equals("/") ? "" : address.path());
        } catch (JSchHostKeyException e) {
            session.disconnect();
            throw Problem.lasting(
                            "untrusted-server",
                            address + " shows a host key that is not trusted: "
                                    + session.getHostKey().getType() + " "
                                    + PinnedHostKeys.fingerprint(Base64.getDecoder()
                                            .decode(session.getHostKey().getKey())),
                            "Ask the server's owner whether this is its key. If so, set host-key to the fingerprint.")
                    .exception(e);
        } catch (JSchException e) {
            session.disconnect();
            String message = String.valueOf(e.getMessage());
            throw message.startsWith("Auth ") || message.startsWith("USERAUTH fail")
                    ? address.loginRefused(String.valueOf(settings.user()))
                    : address.unreachable(e);
        }
    }

    private static SocketFactory connecting(Socket socket) {
        return new SocketFactory() {
            @Override
            public Socket createSocket(String host, int port) throws IOException {
                socket.connect(new InetSocketAddress(host, port), ServerAddress.TIMEOUT_MILLIS);
                return socket;
            }

            @Override
            public InputStream getInputStream(Socket connected) throws IOException {
                return connected.getInputStream();
            }

            @Override
            public OutputStream getOutputStream(Socket connected) throws IOException {
                return connected.getOutputStream();
            }
        };
    }

    private Session session() {
        SftpConfiguration login = configuration();
        SftpEndpoint endpoint = new SftpEndpoint();
        endpoint.setConfiguration(login);
        setEndpoint(endpoint);
        try {
            Session session = createSession(login);
            session.setConfig("MaxAuthTries", "2");
            session.setDaemonThread(true);
            if (!settings.hostKey().isEmpty()) {
                session.setHostKeyRepository(new PinnedHostKeys(settings.hostKey()));
            }
            return session;
        } catch (JSchException e) {
            throw Problem.lasting(
                            "unreadable-key",
                            "the private key or the known hosts for " + address + " cannot be read: " + e.getMessage(),
                            "Check private-key, passphrase and known-hosts.")
                    .exception(e);
        }
    }

    private SftpConfiguration configuration() {
        Secret password = settings.password();
        Secret passphrase = settings.passphrase();
        SftpConfiguration login = new SftpConfiguration();
        login.setHost(address.host());
        login.setPort(address.port());
        login.setUsername(settings.user());
        login.setPassword(password == null ? null : password.reveal());
        login.setPrivateKeyFile(Objects.toString(settings.privateKey(), null));
        login.setPrivateKeyPassphrase(passphrase == null ? null : passphrase.reveal());
        login.setPreferredAuthentications(password == null ? "publickey" : "publickey,password,keyboard-interactive");
        login.setKnownHostsFile(Objects.toString(settings.knownHosts(), null));
        login.setUseUserKnownHostsFile(settings.hostKey().isEmpty());
        login.setStrictHostKeyChecking("yes");
        login.setServerAliveInterval(ServerAddress.TIMEOUT_MILLIS / 2);
        login.setJschLoggingLevel(LoggingLevel.OFF);
        return login;
    }
}
