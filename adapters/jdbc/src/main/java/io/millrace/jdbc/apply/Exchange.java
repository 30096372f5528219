package io.millrace.jdbc.apply;

import io.millrace.config.LoadMode;
import io.millrace.config.TargetRole;
import io.millrace.config.TwoWay;
import io.millrace.jdbc.bookkeeping.Bookkeeping;
import io.millrace.jdbc.conflict.Reconciler;
import io.millrace.jdbc.conflict.TableReplica;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.jdbc.shape.Columns;
import io.millrace.jdbc.twoway.LogMessage;
import io.millrace.jdbc.twoway.MessageWriter;
import io.millrace.jdbc.twoway.Note;
import io.millrace.model.Change;
import io.millrace.model.Entry;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.model.Transaction;
import io.millrace.problem.Problem;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a target of two-way replication does besides applying changes: it marks its writes, and sends notes. */
final class Exchange {
    private static final int MOST_WAITING = 2000;
    private static final int MESSAGE_CHARACTERS = 100_000;

    private final MessageWriter messages;
    private final Reconciler reconciler;
    private final boolean mergesLoads;
    private final Set<KeptTable> loaded = new LinkedHashSet<>();
    private LogMessage.Mark usual = LogMessage.Mark.APPLIED;

    Exchange(Session session, Bookkeeping books, TargetRole role, TwoWay twoWay) throws SQLException {
        this.messages = new MessageWriter(session, role.pipeline(), books.schema());
        this.reconciler = new Reconciler(twoWay.targetDecides());
        this.mergesLoads = role.load() == LoadMode.NONE;
    }

    /** A table that Millrace made would be a new one to the opposite capture, which would load it back. */
    static List<Problem> problems(Session session, Table source, TableName name) throws SQLException {
        Optional<TargetTable> table =
                session.catalog().describe(session.catalog().resolve(name));
        if (table.isEmpty()) {
            return List.of(Problem.lasting(
                    "no-such-table",
                    "two-way replication needs table " + name + " on this side too",
                    "Create it, give each side's schema under 'schemas', or list it under 'exclude'."));
        }
        return TableReplica.problems(Columns.layout(source, table.get()));
    }

    Reconciler reconciler() {
        return reconciler;
    }

    /** Whether loaded rows go through the rules like inserts, so that no load ever empties the side that was there first. */
    boolean mergesLoads() {
        return mergesLoads;
    }

    /** Comes before the transaction's first write to a user's table. */
    void begin(List<Entry> entries) throws SQLException {
        boolean loads = entries.stream()
                .anyMatch(entry -> entry instanceof Transaction transaction
                        && !transaction.changes().isEmpty()
                        && transaction.changes().get(0) instanceof Change.Load);
        usual = loads ? LogMessage.Mark.LOADED : LogMessage.Mark.APPLIED;
        messages.write(new LogMessage(usual, List.of()));
    }

    /** Has the table settle its loaded rows at {@link #endSegment}. */
    void afterSegment(KeptTable table) {
        loaded.add(table);
    }

    void endSegment() throws SQLException {
        for (KeptTable table : loaded) {
            table.settleLoaded();
        }
        loaded.clear();
    }

    /** Does work that changes rows without the rules. The mark says which of them are put in doubt. */
    void marking(LogMessage.Mark mark, Session.Work work) throws SQLException {
        messages.write(new LogMessage(mark, List.of()));
        work.run();
        messages.write(new LogMessage(usual, List.of()));
    }

    boolean isFull() {
        return reconciler.waiting() >= MOST_WAITING;
    }

    /** All changes so far must be written. */
    void answer() throws SQLException {
        List<Note> notes = new ArrayList<>();
        long size = 0;
        for (Note note : reconciler.answer()) {
            notes.add(note);
            size += note.toString().length();
            if (size >= MESSAGE_CHARACTERS) {
                messages.write(new LogMessage(usual, notes));
                notes = new ArrayList<>();
                size = 0;
            }
        }
        if (!notes.isEmpty()) {
            messages.write(new LogMessage(usual, notes));
        }
    }
}
