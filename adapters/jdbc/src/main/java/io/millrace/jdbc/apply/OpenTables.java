package io.millrace.jdbc.apply;

import io.millrace.jdbc.bookkeeping.Bookkeeping;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.write.Leniency;
import java.sql.SQLException;

/** What one connection knows of the target's tables. After a rollback it can be learnt anew. */
final class OpenTables {
    private final DatabaseTarget target;
    private final Session session;
    private final Bookkeeping books;
    private final Leniency leniency;
    private TableKeeper keeper;
    private Distributor distributor;
    private Flips flips;
    private long alterations;

    OpenTables(DatabaseTarget target, Session session, Bookkeeping books, Leniency leniency) throws SQLException {
        this.target = target;
        this.session = session;
        this.books = books;
        this.leniency = leniency;
        learn();
    }

    TableKeeper keeper() {
        return keeper;
    }

    Distributor distributor() {
        return distributor;
    }

    Flips flips() {
        return flips;
    }

    /** Learns anew if any source has since altered a table that it shares. */
    void keepUp() throws SQLException {
        if (alterations != target.sharing().alterations()) {
            learn();
        }
    }

    void learn() throws SQLException {
        keeper = target.keeper(session, books);
        distributor = new Distributor(session, keeper, books, target, leniency);
        flips = new Flips(session, keeper, books, target.settings().flips());
        alterations = target.sharing().alterations();
    }
}
