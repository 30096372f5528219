package io.millrace.files.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.millrace.config.Secret;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.io.IOException;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertPathValidatorException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.regex.Pattern;
import org.apache.camel.component.file.GenericFileOperationFailedException;
import org.apache.camel.component.file.remote.FtpConfiguration;
import org.apache.camel.component.file.remote.FtpEndpoint;
import org.apache.camel.component.file.remote.FtpOperations;
import org.apache.commons.net.ftp.FTPClient;
import org.apache.commons.net.ftp.FTPClientConfig;
import org.apache.commons.net.ftp.FTPFile;
import org.apache.commons.net.ftp.FTPReply;

/** Opens FTP connections through Camel, always passive and binary. */
final class FtpLogin {
    /** ProFTPD and others answer with the code of a wrong password when they have too many connections. */
    private static final Pattern FULL =
            Pattern.compile("(?i)(maximum number of|too many) (client|user|connection|session)|already connected");

    private FtpLogin() {}

    static Transport connect(FtpConnection settings, int patienceMillis) {
        ServerAddress address = settings.address();
        FTPClient client = address.scheme().equals("ftps")
                ? new VerifiedFtpsClient(settings.startsWithTls(), Trust.of(settings.caFile()), address.host())
                : new FTPClient();
        client.setSocketFactory(new KeptAliveSockets(patienceMillis));
        client.setControlEncoding(UTF_8.name());
        client.setConnectTimeout(ServerAddress.TIMEOUT_MILLIS);
        client.setDataTimeout(Duration.ofMillis(ServerAddress.TIMEOUT_MILLIS));
        FTPClientConfig listings = new FTPClientConfig();
        listings.setUnparseableEntries(true);

        String user = settings.user() == null ? address.user() : settings.user();
        Secret password = settings.password();
        FtpConfiguration login = new FtpConfiguration();
        login.setProtocol(address.scheme());
        login.setHost(address.host());
        login.setPort(address.port());
        login.setUsername(user);
        login.setPassword(password == null ? "" : password.reveal());
        login.setPassiveMode(true);
        login.setBinary(true);
        FtpEndpoint<FTPFile> endpoint = new FtpEndpoint<>();
        endpoint.setConfiguration(login);
        endpoint.setMaximumReconnectAttempts(0);
        endpoint.setReconnectDelay(0);
        endpoint.setSoTimeout(ServerAddress.TIMEOUT_MILLIS);
        FtpOperations operations = new FtpOperations(client, listings);
        operations.setEndpoint(endpoint);

        try {
            operations.connect(login, null);
            if (!FTPReply.isPositiveCompletion(client.getReplyCode())) {
                throw new IOException("binary mode was refused: " + client.getReplyString());
            }
            if (client instanceof VerifiedFtpsClient secure) {
                secure.protectData(patienceMillis);
            }
            return new FtpTransport(client, address.path());
        } catch (GenericFileOperationFailedException | IOException e) {
            FtpTransport.disconnect(client);
            throw explained(e, address, user == null ? "anonymous" : user);
        }
    }

    private static ProblemException explained(Exception failure, ServerAddress address, String user) {
        if (failure instanceof GenericFileOperationFailedException refusal
                && refusal.getCode() == FTPReply.NOT_LOGGED_IN) {
            String reason = String.valueOf(refusal.getReason()).strip();
            return FULL.matcher(reason).find()
                    ? address.unreachable(new IOException(reason))
                    : address.loginRefused(user + " (" + reason + ")");
        }
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof CertificateException
                    || cause instanceof CertPathBuilderException
                    || cause instanceof CertPathValidatorException) {
                return Problem.lasting(
                                "untrusted-server",
                                "the certificate of " + address + " is not trusted: " + cause.getMessage(),
                                "Name the server as its certificate does, and set ca-file to the certificate or its issuer's.")
                        .exception(failure);
            }
        }
        return address.unreachable(failure);
    }
}
