package io.millrace.statestore;

import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.stored.StoredFormat;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** A SQLite file that one connection has to itself. What is written becomes durable at {@link #commit}. */
public final class StateDatabase implements AutoCloseable {
    private final Path file;
    private final String what;
    private final String ifDamaged;
    private final Connection connection;
    private final Map<String, PreparedStatement> statements = new HashMap<>();
    private boolean dirty;
    private @Nullable SQLException failed;

    /** Makes a value of a result's present row. */
    @FunctionalInterface
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    /**
     * @param what one word for the file in messages and their codes
     * @param ifDamaged the fix for a damaged file
     */
    public StateDatabase(Path file, String what, int version, List<String> schema, String ifDamaged) {
        this.file = file;
        this.what = what;
        this.ifDamaged = ifDamaged;
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(0);
        config.setGetGeneratedKeys(false);
        try {
            connection = config.createConnection("jdbc:sqlite:" + file.toUri());
        } catch (SQLException e) {
            throw explained(e);
        }
        try {
            prepare(version, schema);
        } catch (SQLException | RuntimeException e) {
            close();
            throw e instanceof SQLException failure ? explained(failure) : ProblemException.from(e);
        }
    }

    /** Returns how many rows were changed. */
    public int write(String sql, Object... parameters) {
        try {
            int changed = bound(sql, parameters).executeUpdate();
            dirty |= changed > 0;
            return changed;
        } catch (SQLException e) {
            throw explained(e);
        }
    }

    /** The first column of each row. */
    public List<String> read(String sql, Object... parameters) {
        return read(row -> row.getString(1), sql, parameters);
    }

    public <T> List<T> read(RowReader<T> reader, String sql, Object... parameters) {
        List<T> values = new ArrayList<>();
        each(reader, values::add, sql, parameters);
        return values;
    }

    /** For a result that need not fit in memory. */
    public <T> void each(RowReader<T> reader, Consumer<T> taker, String sql, Object... parameters) {
        try (ResultSet rows = bound(sql, parameters).executeQuery()) {
            while (rows.next()) {
                taker.accept(reader.read(rows));
            }
        } catch (SQLException e) {
            throw explained(e);
        }
    }

    public void commit() {
        if (failed != null) {
            throw explained(failed);
        }
        try {
            if (dirty) {
                connection.commit();
                dirty = false;
            }
        } catch (SQLException e) {
            throw explained(e);
        }
    }

    /** Forgets what was not committed. */
    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            LoggerFactory.getLogger(StateDatabase.class).debug("closing {}", file, e);
        }
    }

    static Problem unusable(String what, Path file, String reason) {
        return Problem.passing(
                what + "-failed",
                "the " + what + " " + file + " cannot be used: " + reason,
                "Check that the state directory has room and that this user may write there.");
    }

    private void prepare(int version, List<String> schema) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("PRAGMA locking_mode = EXCLUSIVE");
            statement.execute("PRAGMA journal_mode = WAL");
            statement.execute("PRAGMA synchronous = FULL");
            // In kilobytes. A commit's pages should fit, or each is written to the log several times.
            statement.execute("PRAGMA cache_size = -65536");
        }
        int found = Integer.parseInt(read("PRAGMA user_version").get(0));
        StoredFormat.requireKnown(what + " " + file, found, version);
        connection.setAutoCommit(false);
        if (found == 0) {
            schema.forEach(this::write);
            write("PRAGMA user_version = " + version);
            connection.commit();
        }
    }

    private PreparedStatement bound(String sql, Object... parameters) throws SQLException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            statement = connection.prepareStatement(sql);
            statements.put(sql, statement);
        }
        for (int index = 0; index < parameters.length; index++) {
            statement.setObject(index + 1, parameters[index]);
        }
        return statement;
    }

    private ProblemException explained(SQLException failure) {
        // SQLite may have rolled back, and what follows must not be committed without what came before.
        failed = failure;
        int code = failure.getErrorCode() & 0xff;
        Problem problem;
        if (code == SQLiteErrorCode.SQLITE_BUSY.code) {
            problem = Problem.passing(
                    what + "-in-use", "another Millrace is using " + file, "Stop it, or wait until it ends.");
        } else if (code == SQLiteErrorCode.SQLITE_CORRUPT.code || code == SQLiteErrorCode.SQLITE_NOTADB.code) {
            problem = Problem.lasting("damaged-state", "the " + what + " " + file + " is damaged", ifDamaged);
        } else {
            problem = unusable(what, file, String.valueOf(failure.getMessage()));
        }
        return problem.exception(failure);
    }
}
