package io.millrace.jdbc.standard;

import io.millrace.jdbc.dialect.Catalog;
import io.millrace.jdbc.dialect.Equalizer;
import io.millrace.jdbc.dialect.Reader;
import io.millrace.jdbc.dialect.Rejection;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.Statements;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.jdbc.dialect.Watchdog;
import io.millrace.jdbc.dialect.Writer;
import io.millrace.jdbc.redo.Ability;
import io.millrace.jdbc.redo.RedoFailure;
import io.millrace.jdbc.redo.RedoLog;
import io.millrace.model.TableName;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.sql.Connection;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A session on a database that checks foreign keys after each row, and lacks savepoints or transactional DDL. */
public final class StandardSession implements Session {
    private final RedoLog log;
    private final StandardStatements sql;
    private final StandardCatalog catalog;
    private final Reader reader;
    private final Writer writer;
    private final Failures failures;
    private final @Nullable Watchdog watchdog;

    /** What a dialect makes for one connection. The reader and the writer use that connection itself. */
    public record Parts(
            Set<Ability> abilities,
            StandardStatements sql,
            StandardCatalog catalog,
            Reader reader,
            Writer writer,
            @Nullable Watchdog watchdog) {
        /** For a database that cannot be asked after a session. */
        public Parts(
                Set<Ability> abilities, StandardStatements sql, StandardCatalog catalog, Reader reader, Writer writer) {
            this(abilities, sql, catalog, reader, writer, null);
        }
    }

    /** Sets up a new connection, which is in auto-commit mode. */
    @FunctionalInterface
    public interface SetUp {
        Parts on(Connection connection) throws SQLException;
    }

    private StandardSession(RedoLog log, Parts parts, Failures failures) {
        this.log = log;
        this.sql = parts.sql;
        this.catalog = parts.catalog;
        this.reader = parts.reader;
        this.writer = log.recording(parts.writer);
        this.failures = failures;
        this.watchdog = parts.watchdog;
    }

    /** Fails with a problem. */
    public static Session open(RedoLog.Connector connector, Failures failures, SetUp setUp) {
        try {
            Connection connection = connector.connect();
            try {
                Parts parts = setUp.on(connection);
                return new StandardSession(new RedoLog(connection, parts.abilities, connector), parts, failures);
            } catch (SQLException | RuntimeException e) {
                connection.close();
                throw e;
            }
        } catch (SQLException e) {
            throw failures.problem("connect", e).exception(e);
        }
    }

    @Override
    public Connection connection() {
        return log.connection();
    }

    @Override
    public Catalog catalog() {
        return catalog;
    }

    @Override
    public Statements statements() {
        return sql;
    }

    @Override
    public Reader reader() {
        return reader;
    }

    @Override
    public Writer writer() {
        return writer;
    }

    @Override
    public Equalizer equalizer() {
        return new StandardEqualizer(this, sql);
    }

    @Override
    public Watch watch() {
        return watchdog == null ? Session.super.watch() : watchdog.watch();
    }

    // TRUNCATE commits in most databases.
    @Override
    public void truncate(List<TargetTable> tables) throws SQLException {
        List<TargetTable> childrenFirst = new ArrayList<>(tables);
        childrenFirst.sort(Comparator.comparing(table -> !table.referrers().isEmpty()));
        for (TargetTable table : childrenFirst) {
            execute("DELETE FROM " + sql.rowsOf(table));
        }
    }

    @Override
    public void replaceKey(TargetTable table, List<String> key) throws SQLException {
        for (String statement : sql.replaceKey(table, catalog.keyConstraint(table.name()), key)) {
            execute(statement);
        }
    }

    @Override
    public void clearForAlteration(String delete) throws SQLException {
        if (!log.has(Ability.DDL)) {
            log.runOutside(delete);
        }
        execute(delete);
    }

    @Override
    public void dropTable(TableName table) throws SQLException {
        if (log.has(Ability.DDL)) {
            Session.super.dropTable(table);
        } else if (catalog.describe(table).isPresent()) {
            log.dropAfterCommit(sql.table(table), true);
        }
    }

    @Override
    public boolean reuseTable(TableName table) throws SQLException {
        Optional<TargetTable> left = log.has(Ability.DDL) ? Optional.empty() : catalog.describe(table);
        if (left.isPresent()) {
            log.dropAfterCommit(sql.table(table), false);
            truncate(List.of(left.get()));
        }
        return left.isPresent();
    }

    // A counter that is the table's own has followed the values that were written.
    @Override
    public List<String> advanceSequences(TargetTable table, Map<String, Long> given) throws SQLException {
        List<String> lines = new ArrayList<>();
        for (Map.Entry<String, Long> counter : catalog.counters(table).entrySet()) {
            long last = given.getOrDefault(counter.getKey(), 0L);
            Optional<String> move = last > counter.getValue() ? sql.moveCounter(table, last + 1) : Optional.empty();
            if (move.isPresent()) {
                execute(move.get());
                lines.add("the counter of " + table.name() + " is now at " + last);
            }
        }
        return lines;
    }

    @Override
    public Optional<Rejection> rejection(SQLException failure) {
        SQLException first = firstOf(failure);
        Rejection.Cause cause = first instanceof RedoFailure ? null : cause(first);
        return Optional.ofNullable(cause)
                .map(found ->
                        new Rejection(found, String.valueOf(first.getMessage()).replaceFirst("^\\(conn=\\d+\\) ", "")));
    }

    @Override
    public ProblemException failure(String doing, SQLException cause) {
        Problem problem = Optional.ofNullable(watchdog)
                .flatMap(watching -> watching.verdict(doing))
                .orElseGet(() -> failures.problem(doing, firstOf(cause)));
        return (cause instanceof RedoFailure && problem.lasting()
                        ? Problem.lasting(
                                "column-changed",
                                problem.cause(),
                                "The table has been altered for later changes. Reload the target with 'millrace refresh'.")
                        : problem)
                .exception(cause);
    }

    @Override
    public void close() {
        if (watchdog != null) {
            watchdog.close();
        }
        try {
            log.close();
        } catch (SQLException e) {
            // Whatever was not committed is void either way.
        }
    }

    private Rejection.@Nullable Cause cause(SQLException failure) {
        Rejection.Cause known = failures.cause(failure);
        String state = String.valueOf(failure.getSQLState());
        if (known != null) {
            return known;
        }
        if (failure instanceof SQLDataException || state.startsWith("22")) {
            return Rejection.Cause.VALUE;
        }
        return switch (state) {
            case "23505" -> Rejection.Cause.DUPLICATE;
            case "23001", "23503", "23504", "23506" -> Rejection.Cause.FOREIGN_KEY;
            default -> state.startsWith("23") ? Rejection.Cause.RULE : null;
        };
    }

    /** Some drivers say only that a batch has failed, and chain the reason to that. */
    private static SQLException firstOf(SQLException failure) {
        return failure instanceof java.sql.BatchUpdateException && failure.getNextException() != null
                ? failure.getNextException()
                : failure;
    }
}
