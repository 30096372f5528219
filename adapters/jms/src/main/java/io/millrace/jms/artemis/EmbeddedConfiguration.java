package io.millrace.jms.artemis;

import io.millrace.config.Secret;
import io.millrace.config.Size;
import java.nio.file.Path;
import java.util.HashMap;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.settings.impl.AddressFullMessagePolicy;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.artemis.core.settings.impl.DiskFullMessagePolicy;

/** The settings under which the embedded broker loses nothing, commits quickly and keeps to a small heap. */
final class EmbeddedConfiguration {
    private static final int MEGABYTE = 1 << 20;
    // The default of 3 ms allows about 250 commits a second.
    private static final int FLUSH_NANOS = 100_000;

    private static final long OWN_QUEUE_BYTES = 20L * MEGABYTE;
    // Paging costs by the message, and a consumer's messages are many and small: a burst of them should fit in memory.
    private static final long CONSUMER_QUEUE_BYTES = Math.max(
            OWN_QUEUE_BYTES, Math.min(256L * MEGABYTE, Runtime.getRuntime().maxMemory() / 16));

    private EmbeddedConfiguration() {}

    static Configuration of(Path data, Size minDiskFree) {
        Configuration broker = new ConfigurationImpl()
                .setName("millrace")
                .setJournalType(JournalType.NIO)
                .setJournalBufferTimeout_NIO(FLUSH_NANOS)
                .setPageSyncTimeout(FLUSH_NANOS)
                // A new file is first filled with zeros, so enough are kept for a burst of consumers' messages.
                .setJournalPoolFiles(32)
                .setGlobalMaxSize(Math.max(48L * MEGABYTE, 2 * CONSUMER_QUEUE_BYTES))
                // Not the default of 90% full, which on a large disk stops the flow with gigabytes to spare.
                .setMaxDiskUsage(-1)
                .setMinDiskFree(minDiskFree.bytes())
                .setDiskScanPeriod(1000)
                .setThreadPoolMaxSize(16)
                .setScheduledThreadPoolMaxSize(2)
                .setJMXManagementEnabled(false)
                .setCriticalAnalyzer(false)
                .setMessageExpiryScanPeriod(-1)
                .setJournalLockAcquisitionTimeout(1000)
                // The default cluster password bypasses every permission.
                .setClusterPassword(Secret.random().reveal())
                .setSecurityRoles(new HashMap<>(Logins.rights()))
                .addAddressSetting("#", addresses())
                .addAddressSetting(OwnQueues.MATCH, new AddressSettings().setMaxSizeBytes(OWN_QUEUE_BYTES));
        broker.setBrokerInstance(data.toFile());
        return broker.setJournalDirectory("journal")
                .setBindingsDirectory("bindings")
                .setPagingDirectory("paging")
                .setLargeMessagesDirectory("large-messages");
    }

    private static AddressSettings addresses() {
        return new AddressSettings()
                .setMaxDeliveryAttempts(-1)
                // Nothing is ever dead or expired here. Empty names say so, and spare two warnings a queue.
                .setDeadLetterAddress(SimpleString.of(""))
                .setExpiryAddress(SimpleString.of(""))
                .setAutoCreateQueues(false)
                .setAutoCreateAddresses(false)
                .setAutoDeleteQueues(false)
                .setDefaultAddressRoutingType(RoutingType.ANYCAST)
                .setDefaultQueueRoutingType(RoutingType.ANYCAST)
                .setAddressFullMessagePolicy(AddressFullMessagePolicy.PAGE)
                // A blocked producer could neither say why it waits nor be stopped.
                .setDiskFullMessagePolicy(DiskFullMessagePolicy.FAIL)
                .setMaxSizeBytes(CONSUMER_QUEUE_BYTES)
                .setPageSizeBytes(10 * MEGABYTE)
                .setMaxReadPageBytes(24 * MEGABYTE)
                .setPrefetchPageBytes(2 * MEGABYTE);
    }
}
