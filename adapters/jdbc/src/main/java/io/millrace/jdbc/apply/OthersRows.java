package io.millrace.jdbc.apply;

import io.millrace.config.LoadMode;
import io.millrace.config.TargetRole;
import io.millrace.jdbc.bookkeeping.HeldTable;
import io.millrace.jdbc.bookkeeping.HeldTables;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.problem.Problem;
import java.sql.SQLException;
import java.util.List;

/** Keeps a truncate or a load from removing rows that did not come from its source. No row says where it came from. */
final class OthersRows {
    private static final String CODE = "shared-table";
    private static final String IF_GONE = "\nIf the other pipeline is no longer used, run 'millrace remove' for it.";

    private final Session session;
    private final HeldTables held;
    private final TargetRole role;

    OthersRows(Session session, HeldTables held, TargetRole role) {
        this.session = session;
        this.held = held;
        this.role = role;
    }

    void refuseTruncate(HeldTable own, TargetTable table) throws SQLException {
        List<String> others = held.othersWriting(table.name());
        boolean merged = role.load() == LoadMode.MERGE && !own.made();
        if ((merged || !others.isEmpty()) && !Queries.isEmpty(session, table)) {
            throw Problem.lasting(
                            CODE,
                            "the source has truncated " + own.sourceName() + ", but table " + table.name()
                                    + " also holds "
                                    + (others.isEmpty()
                                            ? "the rows that 'load: merge' kept"
                                            : "rows of " + String.join(", ", others)),
                            "Delete this source's rows from the table, and run 'millrace refresh' under 'load: merge'."
                                    + (others.isEmpty() ? "" : IF_GONE))
                    .exception();
        }
    }

    void refuseReload(TargetTable table) throws SQLException {
        if (role.load() == LoadMode.MERGE || role.load() == LoadMode.REPLACE || Queries.isEmpty(session, table)) {
            return;
        }
        List<String> others = held.othersWriting(table.name());
        if (!others.isEmpty()) {
            throw Problem.lasting(
                            CODE,
                            "loading table " + table.name() + " would remove the rows of " + String.join(", ", others),
                            "Keep them with 'load: merge', or give them up with 'load: replace'." + IF_GONE)
                    .exception();
        }
    }
}
