package io.millrace.sqlite;

import io.millrace.jdbc.DatabaseConnection;
import io.millrace.jdbc.dialect.Catalog;
import io.millrace.jdbc.dialect.Equalizer;
import io.millrace.jdbc.dialect.Reader;
import io.millrace.jdbc.dialect.Rejection;
import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.Statements;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.jdbc.dialect.Writer;
import io.millrace.jdbc.standard.StandardWriter;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import java.sql.Connection;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/** A session in which triggers always fire, and foreign keys are checked after each row unless they are bypassed. */
final class SqliteSession implements Session {
    private static final Set<Integer> PASSING = Set.of(
            SQLiteErrorCode.SQLITE_BUSY.code,
            SQLiteErrorCode.SQLITE_LOCKED.code,
            SQLiteErrorCode.SQLITE_PROTOCOL.code,
            SQLiteErrorCode.SQLITE_NOMEM.code,
            SQLiteErrorCode.SQLITE_FULL.code,
            SQLiteErrorCode.SQLITE_IOERR.code);

    private final DatabaseConnection database;
    private final Connection connection;
    private final SqliteCatalog catalog;
    private final SqliteStatements statements = new SqliteStatements();

    SqliteSession(DatabaseConnection database, Connection connection, boolean bypasses) throws SQLException {
        this.database = database;
        this.catalog = new SqliteCatalog(connection, bypasses);
        this.connection = connection;
        connection.setAutoCommit(false);
    }

    static Problem problem(DatabaseConnection database, String doing, SQLException failure) {
        String cause = database.describe() + ": could not " + doing + ": " + failure.getMessage();
        return PASSING.contains(failure.getErrorCode())
                ? Problem.passing(
                        "database-busy",
                        cause,
                        "If this goes on, look for another writer, and at the disk's free space.")
                : Problem.lasting("database-error", cause, "Mend what SQLite names and start Millrace again.");
    }

    @Override
    public Connection connection() {
        return connection;
    }

    @Override
    public Catalog catalog() {
        return catalog;
    }

    @Override
    public Statements statements() {
        return statements;
    }

    @Override
    public Reader reader() {
        return new SqliteReader(connection, statements);
    }

    @Override
    public Writer writer() {
        return new StandardWriter(connection, statements, reader());
    }

    @Override
    public Equalizer equalizer() {
        return new SqliteEqualizer(this);
    }

    @Override
    public void truncate(List<TargetTable> tables) throws SQLException {
        for (TargetTable table : tables) {
            execute("DELETE FROM " + statements.rowsOf(table));
        }
    }

    @Override
    public void replaceKey(TargetTable table, List<String> key) throws SQLException {
        new KeyReplacement(this, catalog).replace(table, key);
    }

    @Override
    public Optional<Rejection> rejection(SQLException failure) {
        String message = String.valueOf(failure.getMessage());
        if (failure instanceof SQLDataException) {
            return Optional.of(new Rejection(Rejection.Cause.VALUE, message));
        }
        if (!(failure instanceof SQLiteException known)
                || known.getErrorCode() != SQLiteErrorCode.SQLITE_CONSTRAINT.code) {
            return Optional.empty();
        }
        return Optional.of(new Rejection(
                switch (known.getResultCode()) {
                    case SQLITE_CONSTRAINT_PRIMARYKEY, SQLITE_CONSTRAINT_UNIQUE, SQLITE_CONSTRAINT_ROWID ->
                        Rejection.Cause.DUPLICATE;
                    case SQLITE_CONSTRAINT_FOREIGNKEY -> Rejection.Cause.FOREIGN_KEY;
                    default -> Rejection.Cause.RULE;
                },
                message));
    }

    @Override
    public ProblemException failure(String doing, SQLException cause) {
        return problem(database, doing, cause).exception(cause);
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            // Whatever was not committed is void either way.
        }
    }
}
