package io.millrace.jdbc.apply;

import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.jdbc.write.Applier;
import io.millrace.jdbc.write.Destination;
import io.millrace.jdbc.write.Leniency;
import io.millrace.model.Change;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What waits to be written to any table, so that tables which refer to each other change together. */
final class Writes {
    private final Session session;
    private final Applier applier;
    private final Set<TargetTable> truncated = new LinkedHashSet<>();

    Writes(Session session, Leniency leniency) {
        this.session = session;
        this.applier = new Applier(session, leniency);
    }

    void add(Destination destination, Change change) throws SQLException {
        truncateNow();
        applier.add(destination, change);
    }

    /** The table is emptied together with those that follow it at once. */
    void truncate(TargetTable table) throws SQLException {
        applier.flush();
        truncated.add(table);
    }

    void endTransaction() {
        applier.endTransaction();
    }

    void flush() throws SQLException {
        applier.flush();
        truncateNow();
    }

    void forget() {
        applier.forget();
        truncated.clear();
    }

    void committed() {
        applier.committed();
    }

    private void truncateNow() throws SQLException {
        if (!truncated.isEmpty()) {
            session.truncate(List.copyOf(truncated));
            truncated.clear();
        }
    }
}
