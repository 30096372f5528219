package io.millrace.files.transport;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.apache.commons.net.DefaultSocketFactory;
import org.apache.commons.net.ftp.FTPSClient;
import org.jspecify.annotations.Nullable;

/**
 * Checks the host name on every connection, and resumes the control connection's TLS session on data connections, which
 * vsftpd, ProFTPD and FileZilla Server demand by default.
 */
final class VerifiedFtpsClient extends FTPSClient {
    private final SSLContext context;
    private final String host;

    VerifiedFtpsClient(boolean implicit, SSLContext context, String host) {
        super(implicit, context);
        this.context = context;
        this.host = host;
        setEndpointCheckingEnabled(true);
    }

    void protectData(int patienceMillis) throws IOException {
        execPBSZ(0);
        execPROT("P");
        int controlPort = getRemotePort();
        setSocketFactory(new DefaultSocketFactory() {
            @Override
            public Socket createSocket() {
                // Java finds a session to resume by host and port.
                return new ImpatientSocket(patienceMillis) {
                    @Override
                    public int getPort() {
                        return controlPort;
                    }
                };
            }
        });
    }

    /** Reads the connection to its end too: in TLS 1.3 it brings the only ticket that resumes the next one. */
    @Override
    protected boolean _storeFile(String command, String remote, InputStream content) throws IOException {
        try (Socket data = _openDataConnection_(command, remote)) {
            if (data == null) {
                return false;
            }
            InputStream replies = data.getInputStream();
            content.transferTo(data.getOutputStream());
            data.shutdownOutput();
            replies.transferTo(OutputStream.nullOutputStream());
        }
        return completePendingCommand();
    }

    @Override
    protected @Nullable Socket _openDataConnection_(String command, String argument) throws IOException {
        Socket plain = super._openDataConnection_(command, argument);
        if (plain == null) {
            return null;
        }
        try {
            plain.setTcpNoDelay(true);
            SSLSocket secure = (SSLSocket) context.getSocketFactory().createSocket(plain, host, plain.getPort(), true);
            SSLParameters parameters = secure.getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
            secure.setSSLParameters(parameters);
            secure.startHandshake();
            return secure;
        } catch (IOException e) {
            plain.close();
            throw e;
        }
    }
}
