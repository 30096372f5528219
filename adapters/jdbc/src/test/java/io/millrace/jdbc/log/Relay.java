package io.millrace.jdbc.log;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Passes loopback connections on to a test's server, and can cut them or swallow what they carry. */
public final class Relay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final List<Link> links = new CopyOnWriteArrayList<>();

    private interface Work {
        void run() throws IOException;
    }

    private final class Link {
        final Socket client;
        final Socket server = new Socket();
        volatile boolean silent;
        volatile boolean answersLost;

        Link(Socket client) {
            this.client = client;
        }

        void pass(Socket from, Socket to) throws IOException {
            try {
                to.setTcpNoDelay(true);
                byte[] bytes = new byte[8192];
                for (int count; (count = from.getInputStream().read(bytes)) > 0; ) {
                    if (!silent && !(answersLost && from == server)) {
                        to.getOutputStream().write(bytes, 0, count);
                    }
                }
            } finally {
                // A silent connection does not tell of its end either.
                if (!silent) {
                    close();
                }
            }
        }

        void close() throws IOException {
            links.remove(this);
            try (client) {
                server.close();
            }
        }
    }

    public Relay(int serverPort) throws IOException {
        start(() -> {
            while (!listener.isClosed()) {
                Link link = new Link(listener.accept());
                links.add(link);
                start(() -> connect(link, serverPort));
            }
        });
    }

    public int port() {
        return listener.getLocalPort();
    }

    public void silenceLatest() {
        links.get(links.size() - 1).silent = true;
    }

    /** Silences every present connection for good. Closing the result ends their server's side alone. */
    public AutoCloseable silenceAll() {
        List<Link> silenced = List.copyOf(links);
        silenced.forEach(link -> link.silent = true);
        return () -> {
            for (Link link : silenced) {
                link.server.close();
            }
        };
    }

    /** The server goes on hearing the present connections, but its answers are lost. */
    public void loseAnswers() {
        links.forEach(link -> link.answersLost = true);
    }

    /** Closes both ends of every connection that is not silent. */
    public void cutAll() throws IOException {
        for (Link link : links) {
            if (!link.silent) {
                link.close();
            }
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Link link : links) {
            link.close();
        }
    }

    private static void connect(Link link, int serverPort) throws IOException {
        try {
            link.server.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), serverPort));
        } catch (IOException e) {
            link.close();
            throw e;
        }
        start(() -> link.pass(link.server, link.client));
        link.pass(link.client, link.server);
    }

    private static void start(Work work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (IOException e) {
                // A socket was closed, which ends this direction.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }
}
