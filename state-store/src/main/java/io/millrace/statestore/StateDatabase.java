package io.millrace.statestore;

import io.millrace.leg.Standby;
import io.millrace.problem.Problem;
import io.millrace.problem.ProblemException;
import io.millrace.state.Vault;
import io.millrace.stored.StoredFormat;
import java.io.IOException;
import java.nio.file.Files;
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
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;

/**
 * A SQLite file that one connection has to itself. What is written becomes durable at {@link #commit}, and so does its
 * {@link Mirror} if it has one. For that, a statement's effect must depend on nothing but the file and its parameters.
 */
public final class StateDatabase implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(StateDatabase.class);

    private final Path file;
    private final String what;
    private final String ifDamaged;
    private final Connection connection;
    private final Map<String, PreparedStatement> statements = new HashMap<>();
    private final @Nullable Mirror mirror;
    private boolean dirty;
    private @Nullable ProblemException failed;

    /** Makes a value of a result's present row. */
    @FunctionalInterface
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    /**
     * @param what one word for the file in messages and their codes
     * @param ifDamaged the fix for a damaged file
     * @param vault where the file has a double, from which it is first brought up to date; it is closed with this
     * @param companions picks, by name, files of the same directory that go into the vault with each commit
     */
    public StateDatabase(
            Path file,
            String what,
            int version,
            List<String> schema,
            String ifDamaged,
            @Nullable Vault vault,
            @Nullable Predicate<String> companions) {
        this.file = file;
        this.what = what;
        this.ifDamaged = ifDamaged;
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(0);
        // Statements also come from a vault, and none of them is to reach another file.
        config.setPragma(SQLiteConfig.Pragma.LIMIT_ATTACHED, "0");
        config.setGetGeneratedKeys(false);
        mirror = vault == null ? null : new Mirror(vault, file, companions);
        boolean fetched;
        try {
            fetched = mirror != null && mirror.fetch();
            connection = config.createConnection("jdbc:sqlite:" + file.toUri());
        } catch (IOException | SQLException | RuntimeException e) {
            closeMirror();
            throw explained(e);
        }
        try {
            prepare(version, schema);
            if (mirror == null) {
                Mirror.detach(file);
            } else if (fetched) {
                mirror.replay(this::update, new Original());
            }
        } catch (IOException | SQLException | RuntimeException e) {
            close();
            throw explained(e);
        }
    }

    /** Returns how many rows were changed. */
    public int write(String sql, Object... parameters) {
        int changed = update(sql, parameters);
        dirty |= changed > 0;
        try {
            if (mirror != null && changed > 0) {
                mirror.add(sql, parameters);
            }
        } catch (IOException e) {
            throw explained(e);
        }
        return changed;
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
            throw failed;
        }
        try {
            if (mirror != null && (dirty || !mirror.doubled())) {
                mirror.commit(new Original());
            } else if (dirty) {
                connection.commit();
            }
            dirty = false;
        } catch (IOException | SQLException | ProblemException e) {
            throw explained(e);
        }
    }

    /** Forgets what was not committed. */
    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            LOG.debug("closing {}", file, e);
        }
        closeMirror();
    }

    /** Deletes a file that is not in use, and what goes with it. Returns whether there was one. */
    static boolean delete(Path file) throws IOException {
        Mirror.forget(file);
        Files.deleteIfExists(file.resolveSibling(file.getFileName() + "-wal"));
        return Files.deleteIfExists(file);
    }

    static Problem unusable(String what, Path file, String reason) {
        return Problem.passing(
                what + "-failed",
                "the " + what + " " + file + " cannot be used: " + reason,
                "Check that the state directory has room and that this user may write there.");
    }

    static Problem inUse(Path file) {
        return Standby.because("another Millrace is using " + file);
    }

    private void closeMirror() {
        try {
            if (mirror != null) {
                mirror.close();
            }
        } catch (IOException e) {
            LOG.debug("closing the double of {}", file, e);
        }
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
            schema.forEach(this::update);
            update("PRAGMA user_version = " + version);
            connection.commit();
        }
    }

    private int update(String sql, Object... parameters) {
        try {
            return bound(sql, parameters).executeUpdate();
        } catch (SQLException e) {
            throw explained(e);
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

    private ProblemException explained(Exception failure) {
        ProblemException explained =
                failure instanceof RuntimeException ? ProblemException.from(failure) : problem(failure);
        // SQLite may have rolled back, and what follows must not be committed without what came before.
        failed = explained;
        return explained;
    }

    private ProblemException problem(Exception failure) {
        int code = failure instanceof SQLException sql ? sql.getErrorCode() & 0xff : 0;
        Problem problem;
        if (code == SQLiteErrorCode.SQLITE_BUSY.code) {
            problem = inUse(file);
        } else if (code == SQLiteErrorCode.SQLITE_CORRUPT.code || code == SQLiteErrorCode.SQLITE_NOTADB.code) {
            problem = Problem.lasting("damaged-state", "the " + what + " " + file + " is damaged", ifDamaged);
        } else {
            problem = unusable(what, file, String.valueOf(failure.getMessage()));
        }
        return problem.exception(failure);
    }

    private final class Original implements Mirror.Original {
        @Override
        public void commit() throws SQLException {
            connection.commit();
        }

        @Override
        public void copyTo(Path image) throws SQLException {
            int result = connection
                    .unwrap(SQLiteConnection.class)
                    .getDatabase()
                    .backup("main", image.toString(), null, 0, 0, -1);
            if (result != SQLiteErrorCode.SQLITE_OK.code) {
                throw new SQLException("could not copy it to " + image, null, result);
            }
        }
    }
}
