package io.millrace.console;

import io.millrace.config.Rejected;
import io.millrace.config.SourceDefinition;
import io.millrace.engine.Engine;
import io.millrace.engine.LegIds;
import org.jspecify.annotations.Nullable;

/**
 * Asks for a pipeline's rejected files.
 *
 * @param replay the id of one that is first to be moved back
 * @param confirmDeletes whether that one, if it is a held dump, may delete any number of rows
 */
public record RejectedOrder(String pipeline, @Nullable String replay, boolean confirmDeletes) {
    static void carryOut(Engine engine, RejectedOrder order, Reply<Rejected> reply) {
        SourceDefinition source =
                LegIds.pipeline(engine.config(), order.pipeline).source();
        if (order.replay != null) {
            source.replayRejected(order.replay, order.confirmDeletes);
        }
        source.rejected().forEach(reply::answer);
    }
}
