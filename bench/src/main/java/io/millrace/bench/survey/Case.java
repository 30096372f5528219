package io.millrace.bench.survey;

import io.millrace.bench.contenders.Millrace;
import io.millrace.bench.harness.Contender;
import io.millrace.bench.harness.Contents;
import io.millrace.bench.harness.Lane;
import io.millrace.bench.harness.Running;
import java.sql.SQLException;
import java.util.List;

/**
 * One way for the rows of {@code visits} to reach {@code kept.visits} in the lane's target.
 *
 * @param found a query of the target
 * @param expected the query of the source that must give the same rows
 */
record Case(String name, Inlet inlet, Outlet outlet, String found, String expected) implements Contender {
    private static final String CONFIG = """
            %s
            pipelines:
              PIPELINE:
                source: {%s}
                targets:
                  out: {%s}
            """;

    /** The rows must arrive as they are. */
    Case(String name, Inlet inlet, Outlet outlet) {
        this(name, inlet, outlet, "TABLE kept.visits", "TABLE visits");
    }

    @Override
    public void prepare(Lane lane) throws Exception {
        if (inlet.sees() != Inlet.Sees.ROWS) {
            millrace(lane).prepare(lane);
        }
        if (!inlet.equals(Inlet.LOG)) {
            // A lane needs a slot, though nobody reads this one.
            lane.source().execute("SELECT pg_create_logical_replication_slot('" + lane.slot() + "', 'pgoutput')");
        }
    }

    @Override
    public void verify(Lane lane, Contents source) throws SQLException {
        Contents.requireSame(lane, found, expected);
    }

    @Override
    public Running start(Lane lane) throws Exception {
        return millrace(lane).untilIdle().start(lane);
    }

    private Millrace millrace(Lane lane) throws Exception {
        String config = CONFIG.formatted(outlet.connection().apply(lane), inlet.keys(), outlet.keys());
        return new Millrace(name, config, "", List.of());
    }
}
