package io.millrace.files.transport;

import java.io.IOException;
import java.net.Socket;
import java.net.SocketOption;
import org.apache.commons.net.DefaultSocketFactory;

/**
 * An FTP control connection is silent for as long as a transfer takes. A firewall that drops it meanwhile loses the
 * transfer's last reply, and a large file would be tried again for ever.
 */
final class KeptAliveSockets extends DefaultSocketFactory {
    private static final int IDLE_SECONDS = 60;

    private final int patienceMillis;

    KeptAliveSockets(int patienceMillis) {
        this.patienceMillis = patienceMillis;
    }

    @Override
    @SuppressWarnings("unchecked") // The option is found by name, as not every platform has it.
    public Socket createSocket() throws IOException {
        Socket socket = new ImpatientSocket(patienceMillis);
        socket.setKeepAlive(true);
        for (SocketOption<?> option : socket.supportedOptions()) {
            if (option.name().equals("TCP_KEEPIDLE")) {
                socket.setOption((SocketOption<Integer>) option, IDLE_SECONDS);
            }
        }
        return socket;
    }
}
