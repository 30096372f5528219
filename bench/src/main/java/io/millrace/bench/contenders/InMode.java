package io.millrace.bench.contenders;

import io.millrace.bench.harness.Contender;
import io.millrace.bench.harness.Contents;
import io.millrace.bench.harness.Lane;
import io.millrace.bench.harness.Running;
import java.sql.SQLException;
import java.util.Map;

/**
 * Millrace keeping the {@code orders} of the {@code bulk} workload as {@code kept.orders}.
 *
 * @param tables the entries under the target's {@code tables}
 * @param targetKeys further keys of the target, each followed by a comma
 * @param checks queries of the target, each with the query of the source that must give the same rows
 */
public record InMode(String name, Map<String, String> checks, String tables, String targetKeys) implements Contender {
    /** @param settings the table's, after its mode */
    public InMode(String name, String mode, String settings, Map<String, String> checks) {
        this(name, checks, "orders: {name: kept.orders, mode: " + mode + settings + "}", "");
    }

    public InMode(String mode, String settings, Map<String, String> checks) {
        this(mode, mode, settings, checks);
    }

    @Override
    public void prepare(Lane lane) throws Exception {
        millrace().prepare(lane);
    }

    @Override
    public Running start(Lane lane) throws Exception {
        return millrace().start(lane);
    }

    @Override
    public void verify(Lane lane, Contents source) throws SQLException {
        for (Map.Entry<String, String> check : checks.entrySet()) {
            Contents.requireSame(lane, check.getKey(), check.getValue());
        }
    }

    private Millrace millrace() {
        return Millrace.fromLog(name, targetKeys + "type: database, connection: target, tables: {" + tables + "}");
    }
}
