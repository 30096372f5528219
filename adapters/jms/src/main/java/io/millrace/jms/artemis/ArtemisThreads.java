package io.millrace.jms.artemis;

import org.apache.activemq.artemis.api.core.client.ActiveMQClient;
import org.apache.activemq.artemis.core.remoting.impl.invm.InVMConnector;
import org.apache.activemq.artemis.core.remoting.impl.invm.InVMRegistry;

/** The pools that Artemis keeps in static fields. They matter where the JVM outlives Millrace. */
public final class ArtemisThreads {
    private ArtemisThreads() {}

    /** Ends the pool that serves brokers in this JVM, unless one still runs. Its threads keep a JVM from exiting. */
    public static void endInVmPool() {
        if (InVMRegistry.instance.size() == 0) {
            InVMConnector.resetThreadPool();
        }
    }

    /** Ends the pools of every client that shares these classes. */
    public static void endClientPools() {
        ActiveMQClient.clearThreadPools();
    }
}
