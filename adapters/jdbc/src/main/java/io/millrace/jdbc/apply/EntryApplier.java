package io.millrace.jdbc.apply;

import io.millrace.jdbc.bookkeeping.StagedSegments;
import io.millrace.jdbc.dialect.Session;
import io.millrace.model.Change;
import io.millrace.model.Entry;
import io.millrace.model.LoadBegin;
import io.millrace.model.LoadEnd;
import io.millrace.model.Reason;
import io.millrace.model.Reshape;
import io.millrace.model.Table;
import io.millrace.model.TableName;
import io.millrace.model.Transaction;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Applies the marks and the whole source transactions of a commit, and stages the start of one that is unfinished. */
final class EntryApplier {
    private final Session session;
    private final OpenTables tables;
    private final StagedSegments staged;
    private final @Nullable Sieve sieve;
    private final Map<TableName, Table> typed = new HashMap<>();

    /** @param sieve null if nothing is ever parked */
    EntryApplier(Session session, OpenTables tables, StagedSegments staged, @Nullable Sieve sieve) {
        this.session = session;
        this.tables = tables;
        this.staged = staged;
        this.sieve = sieve;
    }

    /** Comes before the target's transaction, since it may commit. */
    void prepare(List<Entry> entries) throws SQLException {
        refuseForeignRows(entries);
        makeTypes(entries);
    }

    void write(List<Entry> entries) throws SQLException {
        session.deferConstraints();
        tables.distributor().open(entries);
        apply(entries);
        tables.distributor().answer();
    }

    private void apply(List<Entry> entries) throws SQLException {
        List<Transaction> unfinished = new ArrayList<>();
        for (Entry entry : entries) {
            if (!(entry instanceof Transaction segment && segment.continues())) {
                // A transaction whose place another entry takes is void.
                unfinished.clear();
                staged.clear();
            }
            if (entry instanceof Transaction segment) {
                if (segment.continues() && unfinished.isEmpty()) {
                    staged.requireAny();
                }
                unfinished.add(segment);
                if (segment.last()) {
                    finish(unfinished);
                }
            } else if (sieve == null || sieve.passes(entry)) {
                follow(tables.distributor(), entry);
            }
        }
        boolean stages = true;
        if (sieve != null) {
            for (Transaction segment : unfinished) {
                stages &= sieve.passes(segment);
            }
            sieve.flush();
        }
        tables.distributor().flush();
        for (Transaction segment : stages ? unfinished : List.<Transaction>of()) {
            staged.add(segment);
        }
    }

    private static void follow(Distributor tables, Entry mark) throws SQLException {
        if (mark instanceof LoadBegin begin) {
            tables.begin(begin);
        } else if (mark instanceof LoadEnd end) {
            tables.end(end);
        } else if (mark instanceof Reshape reshape) {
            tables.reshape(reshape.table());
        }
    }

    private void finish(List<Transaction> segments) throws SQLException {
        if (sieve == null) {
            tables.distributor().apply(staged, segments);
        } else {
            sieve.add(segments, staged);
        }
        staged.clear();
        segments.clear();
    }

    private void refuseForeignRows(List<Entry> entries) throws SQLException {
        Set<Problem> problems = new LinkedHashSet<>();
        for (Entry entry : entries) {
            if (entry instanceof LoadBegin begin && begin.reason() == Reason.INITIAL) {
                for (Table table : begin.tables()) {
                    problems.addAll(tables.keeper().checks().foreignRows(table));
                }
            }
        }
        ProblemException.throwIfAny(List.copyOf(problems));
    }

    // A database may not use a new enum label before it is committed. Making types again does no harm.
    private void makeTypes(List<Entry> entries) throws SQLException {
        for (Entry entry : entries) {
            if (entry instanceof Transaction transaction) {
                for (Change change : transaction.changes()) {
                    makeTypes(change.table());
                }
            } else if (entry instanceof LoadBegin begin) {
                for (Table table : begin.tables()) {
                    typed.remove(table.name());
                    makeTypes(table);
                }
            } else if (entry instanceof Reshape reshape) {
                makeTypes(reshape.table());
            }
        }
    }

    private void makeTypes(Table table) throws SQLException {
        if (!table.userTypes().isEmpty() && !table.equals(typed.put(table.name(), table))) {
            for (String statement : tables.keeper().missingTypes(table)) {
                session.execute(statement);
            }
            session.connection().commit();
        }
    }
}
