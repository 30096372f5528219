package io.millrace.postgresql.capture;

import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.SocketTimeoutException;
import java.sql.Connection;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import javax.net.SocketFactory;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGProperty;

/**
 * Sockets for the log's connection, which the driver makes by this class's name. The server sends each row by itself, and
 * waking for each costs both sides more than the row does, so a busy socket is left to fill for a moment. A trickle is
 * passed on at once. They also count what passes: the driver keeps the server's keep-alive messages, and its answers, to
 * itself.
 */
public final class FillingSockets extends SocketFactory {
    private static final int BUFFER = 256 * 1024;
    // A full window makes the server's kernel join rows into a few large packets, which saves a third of its time.
    // Over a network so small a window would cap the rate.
    private static final int LOOPBACK_WINDOW = 16 * 1024;
    private static final int PLENTY = LOOPBACK_WINDOW / 4;
    private static final long QUIET_FILL = Duration.ofMillis(1).toNanos();
    private static final long BUSY_FILL = Duration.ofMillis(3).toNanos();
    // A socket is busy while so many bytes come within so long, which is about 7,000 small rows a second.
    private static final int BUSY_BYTES = 16 * 1024;
    private static final long BUSY_SPAN = Duration.ofMillis(20).toNanos();
    // The timeout by which the driver asks whether another message is waiting.
    private static final int PEEK_MILLIS = 1;
    // The driver passes only text to a factory.
    private static final Map<String, Traffic> CONNECTING = new ConcurrentHashMap<>();

    private final Traffic traffic;

    public FillingSockets(String key) {
        traffic = CONNECTING.getOrDefault(key, new Traffic());
    }

    /** Connects through such a socket, which tells {@code traffic} what passes. */
    static Connection connect(Traffic traffic, Function<Properties, Connection> connector) {
        String key = UUID.randomUUID().toString();
        Properties properties = new Properties();
        PGProperty.SOCKET_FACTORY.set(properties, FillingSockets.class.getName());
        properties.setProperty("socketFactoryArg", key);
        CONNECTING.put(key, traffic);
        try {
            return connector.apply(properties);
        } finally {
            CONNECTING.remove(key);
        }
    }

    @Override
    public Socket createSocket() {
        return new Socket() {
            private @Nullable InputStream input;

            @Override
            public void connect(SocketAddress server, int timeout) throws IOException {
                if (server instanceof InetSocketAddress address
                        && !address.isUnresolved()
                        && address.getAddress().isLoopbackAddress()) {
                    setReceiveBufferSize(LOOPBACK_WINDOW);
                }
                super.connect(server, timeout);
            }

            @Override
            public InputStream getInputStream() throws IOException {
                if (input == null) {
                    input = new BufferedInputStream(new Filling(this, super.getInputStream()), BUFFER);
                }
                return input;
            }

            @Override
            public OutputStream getOutputStream() throws IOException {
                return new FilterOutputStream(super.getOutputStream()) {
                    @Override
                    public void write(byte[] bytes, int offset, int length) throws IOException {
                        traffic.sending();
                        out.write(bytes, offset, length);
                    }
                };
            }
        };
    }

    @Override
    public Socket createSocket(String host, int port) {
        throw unconnectedOnly();
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress localHost, int localPort) {
        throw unconnectedOnly();
    }

    @Override
    public Socket createSocket(InetAddress host, int port) {
        throw unconnectedOnly();
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress localHost, int localPort) {
        throw unconnectedOnly();
    }

    private static UnsupportedOperationException unconnectedOnly() {
        return new UnsupportedOperationException("the driver connects its sockets itself");
    }

    private final class Filling extends FilterInputStream {
        private final Socket socket;
        private final SocketTimeoutException nothingWaiting = new SocketTimeoutException("nothing is waiting");
        private boolean emptied;
        private long sinceFill;
        private long sinceMark;
        private long markedAt = System.nanoTime();
        private long busyUntil = markedAt;

        Filling(Socket socket, InputStream input) {
            super(input);
            this.socket = socket;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            if (emptied && System.nanoTime() - busyUntil < 0) {
                letFill();
            } else if (emptied && socket.getSoTimeout() == PEEK_MILLIS && in.available() == 0) {
                // What was just read would wait out the peek. The next one does wait, so nothing spins.
                emptied = false;
                throw nothingWaiting;
            }
            int count = in.read(bytes, offset, length);
            emptied = count < PLENTY;
            note(Math.max(count, 0));
            return count;
        }

        private void letFill() throws IOException {
            if (in.available() < PLENTY) {
                LockSupport.parkNanos(sinceFill < PLENTY ? QUIET_FILL : BUSY_FILL);
                sinceFill = 0;
            }
        }

        private void note(int count) {
            traffic.received(count);
            sinceFill += count;
            sinceMark += count;
            if (sinceMark >= BUSY_BYTES) {
                long now = System.nanoTime();
                busyUntil = now - markedAt < BUSY_SPAN ? now + BUSY_SPAN : busyUntil;
                markedAt = now;
                sinceMark = 0;
            }
        }

        // A count here would cost a system call, and the driver would then read at once the few bytes that have come.
        @Override
        public int available() {
            return 0;
        }
    }
}
