package io.millrace.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.millrace.mysql.values.Cursor;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.mariadb.jdbc.client.Completion;
import org.mariadb.jdbc.client.Context;
import org.mariadb.jdbc.client.ReadableByteBuf;
import org.mariadb.jdbc.client.socket.Reader;
import org.mariadb.jdbc.client.socket.Writer;
import org.mariadb.jdbc.client.util.ClosableLock;
import org.mariadb.jdbc.export.ExceptionFactory;
import org.mariadb.jdbc.message.ClientMessage;
import org.mariadb.jdbc.message.server.ErrorPacket;

/** A session that the driver has logged in, and whose packets Millrace may also read and write itself. */
public final class Wire implements AutoCloseable {
    private static final int QUERY = 0x03;
    private static final int PING = 0x0E;
    private static final byte END = (byte) 0xFE;
    private static final byte ERROR = (byte) 0xFF;
    private static final int LARGEST_PACKET = 0xFFFFFF;

    private final Connection session;
    private final Tap tap;

    /** The driver shows its streams only to a message that it runs. */
    private record Tap(Reader reader, Writer writer, Context context) implements Completion {}

    private static final class Ping implements ClientMessage {
        @Override
        public int encode(Writer writer, Context context) throws IOException {
            write(writer, PING, new byte[0]);
            return 1;
        }

        @Override
        public Completion readPacket(
                org.mariadb.jdbc.Statement statement,
                int fetchSize,
                long maxRows,
                int concurrency,
                int type,
                boolean closeOnCompletion,
                Reader reader,
                Writer writer,
                Context context,
                ExceptionFactory exceptions,
                ClosableLock lock,
                boolean trace,
                ClientMessage message,
                Consumer<String> redirect)
                throws IOException {
            reader.readPacket(false);
            return new Tap(reader, writer, context);
        }
    }

    /** @param silence how long the server may say nothing before a read fails; zero for ever */
    public Wire(MySql server, Duration silence) throws SQLException {
        this(connect(server, silence));
    }

    public Wire(Connection session) throws SQLException {
        this.session = session;
        tap = (Tap) session.unwrap(org.mariadb.jdbc.Connection.class)
                .getClient()
                .execute(new Ping(), false)
                .get(0);
    }

    public Connection session() {
        return session;
    }

    public void send(int command, byte[] arguments) throws SQLException {
        try {
            write(tap.writer, command, arguments);
        } catch (IOException e) {
            throw broken(e);
        }
    }

    /** The next packet; null at the end of an answer. Throws the server's error. */
    public byte @Nullable [] read() throws SQLException {
        byte[] packet;
        try {
            packet = tap.reader.readPacket(false);
        } catch (IOException e) {
            throw broken(e);
        }
        if (packet[0] == ERROR) {
            ErrorPacket error = new ErrorPacket(new ReadableByteBuf(packet), tap.context);
            throw new SQLException(error.getMessage(), error.getSqlState(), error.getErrorCode());
        }
        return packet[0] == END && packet.length < LARGEST_PACKET ? null : packet;
    }

    /** Sends a SELECT and passes over its columns' descriptions. {@link #read} then gives its rows, all of which must be read. */
    public void select(String query) throws SQLException {
        send(QUERY, query.getBytes(UTF_8));
        byte[] first = requireNonNull(read());
        int columns = new Cursor(first, 0, first.length).packed();
        for (int left = tap.context.isEofDeprecated() ? columns : columns + 1; left > 0; left--) {
            read();
        }
    }

    /** Ends the session at once, from any thread, also one that is waiting for the server. */
    @Override
    public void close() {
        try {
            tap.reader.close();
        } catch (IOException e) {
            // Nothing more can be done for a session that is being given up.
        }
    }

    private static Connection connect(MySql server, Duration silence) {
        Properties properties = new Properties();
        properties.setProperty("socketTimeout", Long.toString(silence.toMillis()));
        return server.connect(properties);
    }

    private static void write(Writer writer, int command, byte[] arguments) throws IOException {
        writer.initPacket();
        writer.writeByte(command);
        writer.writeBytes(arguments);
        writer.flush();
    }

    private static SQLException broken(IOException cause) {
        return new SQLException(cause.getMessage(), "08000", cause);
    }
}
