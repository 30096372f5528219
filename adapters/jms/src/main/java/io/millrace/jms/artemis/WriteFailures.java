package io.millrace.jms.artemis;

import org.apache.activemq.artemis.api.core.Interceptor;
import org.apache.activemq.artemis.core.io.IOCriticalErrorListener;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.DisconnectMessage;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * When a write fails, Artemis begins to stop, but until it has it goes on as if the write had worked. This keeps it from
 * committing, confirming or delivering anything in that time. It is called by the thread whose write failed, before that goes on.
 */
final class WriteFailures implements IOCriticalErrorListener {
    private static final Logger LOG = LoggerFactory.getLogger(WriteFailures.class);

    private final ActiveMQServer server;
    private volatile boolean failed;

    private WriteFailures(ActiveMQServer server) {
        this.server = server;
    }

    /** The server must have started. */
    static WriteFailures guard(ActiveMQServer server) {
        WriteFailures failures = new WriteFailures(server);
        // A client in this process learns of the stop from that one packet alone.
        Interceptor answers = (packet, connection) -> !failures.failed || packet instanceof DisconnectMessage;
        server.getRemotingService().addOutgoingInterceptor(answers);
        server.registerIOCriticalErrorListener(failures);
        return failures;
    }

    @Override
    public void onIOException(Throwable cause, @Nullable String message, @Nullable String file) {
        failed = true;
        // The journal has its room already, so on a full disk it would commit a message whose own file was cut short.
        if (file != null && (file.endsWith(".page") || file.endsWith(".msg"))) {
            try {
                server.getStorageManager().getMessageJournal().stop();
            } catch (Exception e) {
                LOG.warn("the embedded broker's journal did not stop cleanly: {}", e.toString());
            }
        }
    }
}
