package io.millrace.jms.artemis;

import io.netty.handler.flush.FlushConsolidationHandler;
import org.apache.activemq.artemis.core.remoting.impl.netty.NettyConnection;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerConnectionPlugin;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;

/** Has messages that are waiting for one socket share a system call. Unlike Artemis's own batching it needs no timer. */
final class GatheredWrites implements ActiveMQServerConnectionPlugin {
    private static final int MOST_GATHERED = 64;

    @Override
    public void afterCreateConnection(RemotingConnection connection) {
        if (connection.getTransportConnection() instanceof NettyConnection socket) {
            socket.getChannel().pipeline().addFirst(new FlushConsolidationHandler(MOST_GATHERED, true));
        }
    }
}
