package io.millrace.ibmmq;

import com.ibm.mq.MQException;
import com.ibm.mq.MQQueue;
import com.ibm.mq.MQQueueManager;
import com.ibm.mq.constants.CMQC;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks a queue manager about itself and its queues, on a connection of its own. */
final class Inquiry implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Inquiry.class);
    private static final int INQUIRING = CMQC.MQOO_INQUIRE | CMQC.MQOO_FAIL_IF_QUIESCING;

    private final MQQueueManager manager;
    private final Map<String, Opened> opened = new HashMap<>();

    /** @param handle null if the queue is on another queue manager */
    private record Opened(QueueFacts facts, @Nullable MQQueue handle) {}

    Inquiry(MQQueueManager manager) {
        this.manager = manager;
    }

    QueueFacts.Manager manager() throws MQException {
        int[] values = new int[2];
        manager.inquire(new int[] {CMQC.MQIA_MAX_MSG_LENGTH, CMQC.MQIA_MAX_UNCOMMITTED_MSGS}, values, new byte[0]);
        return new QueueFacts.Manager(values[0], values[1]);
    }

    /** Empty if there is no such queue. */
    Optional<QueueFacts> facts(String queue) throws MQException {
        return open(queue).map(Opened::facts);
    }

    /** With uncommitted puts, and without uncommitted gets. 0 for a queue on another queue manager. */
    OptionalLong depth(String queue) throws MQException {
        Optional<Opened> found = open(queue);
        if (found.isEmpty()) {
            return OptionalLong.empty();
        }
        MQQueue handle = found.get().handle();
        return OptionalLong.of(handle == null ? 0 : handle.getCurrentDepth());
    }

    /** Fails unless the user may open the queue in this way. */
    void requireAccess(String queue, int options) throws MQException {
        manager.accessQueue(queue, options | CMQC.MQOO_FAIL_IF_QUIESCING).close();
    }

    @Override
    public void close() {
        try {
            manager.disconnect();
        } catch (MQException | RuntimeException e) {
            LOG.debug("the connection for inquiries did not close cleanly", e);
        }
    }

    private Optional<Opened> open(String name) throws MQException {
        if (!opened.containsKey(name)) {
            try {
                opened.put(name, resolve(name, true));
            } catch (MQException e) {
                if (e.reasonCode != CMQC.MQRC_UNKNOWN_OBJECT_NAME) {
                    throw e;
                }
            }
        }
        return Optional.ofNullable(opened.get(name));
    }

    // An alias of an alias is not followed: the queue manager refuses to use it.
    private Opened resolve(String name, boolean followsAlias) throws MQException {
        MQQueue queue = manager.accessQueue(name, INQUIRING);
        int type = queue.getQueueType();
        if (type == CMQC.MQQT_ALIAS && followsAlias) {
            String base = queue.getAttributeString(CMQC.MQCA_BASE_Q_NAME, CMQC.MQ_Q_NAME_LENGTH)
                    .strip();
            queue.close();
            return resolve(base, false);
        }
        Optional<Opened> local = type == CMQC.MQQT_LOCAL ? local(name, queue) : Optional.empty();
        if (local.isPresent()) {
            return local.get();
        }
        queue.close();
        return (type == CMQC.MQQT_LOCAL || type == CMQC.MQQT_CLUSTER ? localInstance(name) : local)
                .orElseGet(() -> new Opened(QueueFacts.remote(name), null));
    }

    /** Only a handle that can browse is sure to lead to this queue manager's own instance of a cluster queue. */
    private Optional<Opened> localInstance(String name) throws MQException {
        try {
            return local(name, manager.accessQueue(name, INQUIRING | CMQC.MQOO_BROWSE));
        } catch (MQException e) {
            return switch (e.reasonCode) {
                case CMQC.MQRC_UNKNOWN_OBJECT_NAME, CMQC.MQRC_OPTION_NOT_VALID_FOR_TYPE, CMQC.MQRC_NOT_AUTHORIZED ->
                    Optional.empty();
                default -> throw e;
            };
        }
    }

    /** Empty if the handle does not lead to a local queue, although it may call itself one. */
    private static Optional<Opened> local(String name, MQQueue queue) throws MQException {
        int[] selectors = {
            CMQC.MQIA_DEFINITION_TYPE,
            CMQC.MQIA_SHAREABILITY,
            CMQC.MQIA_BACKOUT_THRESHOLD,
            CMQC.MQIA_MAX_Q_DEPTH,
            CMQC.MQIA_MAX_MSG_LENGTH
        };
        int[] values = new int[selectors.length];
        try {
            queue.inquire(selectors, values, new byte[0]);
        } catch (MQException e) {

            if (e.reasonCode != CMQC.MQRC_SELECTOR_NOT_FOR_TYPE) {
                throw e;
            }
            return Optional.empty();
        }
        // Opening a model queue makes a new queue under another name.
        boolean temporary = values[0] == CMQC.MQQDT_TEMPORARY_DYNAMIC
                || !queue.getName().strip().equals(name);
        return Optional.of(new Opened(
                new QueueFacts(
                        name, true, temporary, values[1] == CMQC.MQQA_SHAREABLE, values[2], values[3], values[4]),
                queue));
    }
}
