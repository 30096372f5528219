package io.millrace.ibmmq;

import io.millrace.jms.provider.Limits;
import io.millrace.jms.provider.QueueUse;
import io.millrace.problem.Problem;
import java.util.ArrayList;
import java.util.List;

/**
 * The attributes of the local queue that a name leads to.
 *
 * @param name after an alias, that of its target
 * @param local false for a queue on another queue manager, which is then taken to have the defaults
 */
record QueueFacts(
        String name,
        boolean local,
        boolean temporary,
        boolean shareable,
        int backoutThreshold,
        int maxDepth,
        int maxMessageBytes) {
    private static final int DEFAULT_MESSAGE_BYTES = 4 << 20;
    private static final int DEFAULT_DEPTH = 5000;
    private static final int DEFAULT_UNCOMMITTED = 10_000;
    // The MQRFH2 header and a transmission header count towards a message's length.
    private static final int HEADER_BYTES = 4096;

    /** The limits of the queue manager itself. */
    record Manager(int maxMessageBytes, int maxUncommitted) {}

    static QueueFacts remote(String name) {
        return new QueueFacts(name, false, false, true, 0, DEFAULT_DEPTH, Integer.MAX_VALUE);
    }

    /** Whatever could lose or reorder messages, or keep them from flowing. */
    List<Problem> risks(QueueUse use, Manager manager) {
        List<Problem> risks = new ArrayList<>();
        boolean read = use.role() != QueueUse.Role.TARGET;
        if (temporary || (read && !local)) {
            risks.add(setting(
                    "queue " + use.name() + " is not a permanent local queue",
                    (temporary
                                    ? "Define"
                                    : "If it has an instance here in a cluster, grant BROWSE on it. Otherwise define")
                            + " it anew: " + Mqsc.define(use)));
            return risks;
        }
        if (read && backoutThreshold != 0) {
            risks.add(altering(
                    "has a backout threshold, so restarts of Millrace would move its messages away", "BOTHRESH(0)"));
        }
        if (use.own() && shareable) {
            risks.add(altering("is shared, so two processes could run one leg", "NOSHARE"));
        }
        if (use.own() && (maxDepth < DEFAULT_DEPTH || maxMessageBytes < DEFAULT_MESSAGE_BYTES)) {
            risks.add(altering(
                    "is smaller than a default queue",
                    "MAXDEPTH(" + Math.max(maxDepth, DEFAULT_DEPTH) + ") MAXMSGL("
                            + Math.max(maxMessageBytes, DEFAULT_MESSAGE_BYTES) + ")"));
        }
        if (!read && maxDepth == 0) {
            risks.add(altering("has room for no message", "MAXDEPTH(" + DEFAULT_DEPTH + ")"));
        }
        if (manager.maxUncommitted < DEFAULT_UNCOMMITTED || manager.maxMessageBytes < DEFAULT_MESSAGE_BYTES) {
            risks.add(setting(
                    "the queue manager has lower limits than a default one",
                    "ALTER QMGR MAXUMSGS(" + Math.max(manager.maxUncommitted, DEFAULT_UNCOMMITTED) + ") MAXMSGL("
                            + Math.max(manager.maxMessageBytes, DEFAULT_MESSAGE_BYTES) + ")"));
        }
        return risks;
    }

    Limits limits(QueueUse use, Manager manager) {
        // The channel's limit cannot be asked for, so Millrace's own messages keep to its default.
        int bytes = use.own() ? DEFAULT_MESSAGE_BYTES : Math.min(maxMessageBytes, manager.maxMessageBytes);
        return new Limits(bytes - HEADER_BYTES, maxDepth, manager.maxUncommitted, Mqsc.allowLarger(name));
    }

    private Problem altering(String fault, String attributes) {
        return setting("queue " + name + " " + fault, Mqsc.alter(name, attributes));
    }

    private static Problem setting(String cause, String fix) {
        return Problem.lasting("broker-setting", cause, fix);
    }
}
