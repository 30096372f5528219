package io.millrace.listener;

import io.millrace.config.FileQuota;
import io.millrace.listener.ledger.Delivery;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts what one run has taken against its schedule's {@code until}. */
final class RunLimits implements FileQuota {
    private static final Logger LOG = LoggerFactory.getLogger(RunLimits.class);

    private final String pipeline;
    private long filesLeft = Long.MAX_VALUE;
    private long rowsLeft = Long.MAX_VALUE;
    private boolean told;

    RunLimits(String pipeline) {
        this.pipeline = pipeline;
    }

    @Override
    public synchronized void allow(@Nullable Long files, @Nullable Long rows) {
        filesLeft = files == null ? Long.MAX_VALUE : files;
        rowsLeft = rows == null ? Long.MAX_VALUE : rows;
        told = false;
    }

    synchronized void finished(Delivery delivery) {
        filesLeft--;
        rowsLeft -= delivery.changes();
    }

    /** Whether no further file may be taken, given what is still on its way. */
    synchronized boolean reached(long pendingFiles, long pendingRows) {
        boolean reached = pendingFiles >= filesLeft || pendingRows >= rowsLeft;
        if (reached && !told) {
            told = true;
            LOG.info("{}: this run has reached its limit, and takes no more files", pipeline);
        }
        return reached;
    }
}
