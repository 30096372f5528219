package io.millrace.bench.soak.source;

import io.millrace.bench.soak.rig.Tally;
import io.millrace.problem.ProblemException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one application that writes to a table. The table keeps about the same size. */
public final class Writer {
    // Three quarters are taken, which makes a transaction over all rows larger than a batch.
    private static final int KEYS = 3200;
    private static final int SPARE_KEY = -1;
    private static final int LONGEST_PAUSE_MILLISECONDS = 1000;

    private final SourceTable table;
    private final boolean reshapes;
    private final Random random;
    private final AwkwardValues values;
    private final Tally tally;
    private long stamp;
    private @Nullable String addedColumn;

    /** @param reshapes whether it changes keys and adds columns */
    public Writer(SourceTable table, boolean reshapes, Random random, Tally tally) {
        this.table = table;
        this.reshapes = reshapes;
        this.random = random;
        this.values = new AwkwardValues(random);
        this.tally = tally;
    }

    public void fill() throws SQLException {
        try (Connection connection = table.database().connect()) {
            connection.setAutoCommit(false);
            for (int id = 0; id < KEYS * 3 / 4; id++) {
                insert(connection, id);
            }
            connection.commit();
        }
    }

    /** Writes on through restarts of the server. */
    public void writeUntil(Instant end) throws SQLException, InterruptedException {
        Instant alteration = Instant.now()
                .plusMillis(random.nextLong(1
                        + 2 * Math.max(0, Duration.between(Instant.now(), end).toMillis())));
        while (Instant.now().isBefore(end)) {
            try (Connection connection = table.database().connect()) {
                connection.setAutoCommit(false);
                while (Instant.now().isBefore(end)) {
                    if (reshapes && Instant.now().isAfter(alteration)) {
                        alteration = end;
                        addColumn(connection);
                    }
                    transact(connection);
                    Thread.sleep(random.nextInt(LONGEST_PAUSE_MILLISECONDS));
                }
            } catch (SQLException | ProblemException e) {
                if (e instanceof SQLException refusal && isOwnMistake(refusal)) {
                    throw refusal;
                }
                Thread.sleep(LONGEST_PAUSE_MILLISECONDS);
            }
        }
    }

    /** Gives the highest stamp to a row that nothing else touches. A target that has it has been given everything. */
    public void fence() throws SQLException {
        table.database().execute("UPDATE " + table.name() + " SET stamp = " + ++stamp + " WHERE id = 0");
    }

    private static boolean isOwnMistake(SQLException failure) {
        return Stream.of("22", "23", "42").anyMatch(String.valueOf(failure.getSQLState())::startsWith);
    }

    private void addColumn(Connection connection) throws SQLException {
        String column = "added_" + ++stamp;
        run(connection, "ALTER TABLE %s ADD COLUMN " + column + " int DEFAULT " + random.nextInt(100));
        connection.commit();
        addedColumn = column;
        tally.count("columns added");
    }

    private void transact(Connection connection) throws SQLException {
        boolean large = random.nextInt(100) == 0;
        if (large) {
            long first = stamp;
            stamp += KEYS;
            run(connection, "UPDATE %s SET stamp = ? + id WHERE id > 0", first);
        }
        for (int count = random.nextInt(1, 8); count > 0; count--) {
            if (random.nextInt(20) == 0) {
                Savepoint savepoint = connection.setSavepoint();
                change(connection);
                connection.rollback(savepoint);
                tally.count("savepoints rolled back");
            }
            change(connection);
        }
        if (random.nextInt(10) == 0) {
            connection.rollback();
            tally.count("rollbacks");
        } else {
            connection.commit();
            tally.count(large ? "large transactions" : "small transactions");
        }
    }

    private void change(Connection connection) throws SQLException {
        int id = key();
        int kind = random.nextInt(12);
        if (!exists(connection, id)) {
            insert(connection, id);
        } else if (kind < 5) {
            // A third of these changes remove a row, so with three quarters of the keys taken as many go as come.
            run(connection, "DELETE FROM %s WHERE id = ?", id);
            if (kind == 0) {
                insert(connection, id);
            }
        } else if (kind == 5 && reshapes) {
            // It swaps two keys if both are taken.
            int other = key();
            move(connection, id, SPARE_KEY);
            move(connection, other, id);
            move(connection, SPARE_KEY, other);
            tally.count("key changes");
        } else if (kind == 6) {
            run(connection, "UPDATE %s SET stamp = ?, document = ? WHERE id = ?", ++stamp, values.document(), id);
        } else if (kind == 7 && addedColumn != null) {
            run(connection, "UPDATE %s SET stamp = ?, " + addedColumn + " = ? WHERE id = ?", ++stamp, key(), id);
        } else {
            run(
                    connection,
                    "UPDATE %s SET stamp = ?, note = ?, partner = ?, amount = ? WHERE id = ?",
                    ++stamp,
                    values.note(),
                    key(),
                    values.amount(),
                    id);
        }
    }

    private void insert(Connection connection, int id) throws SQLException {
        run(
                connection,
                "INSERT INTO %s (id, stamp, note, partner, amount, ratio, happened, payload, document)"
                        + " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                id,
                ++stamp,
                values.note(),
                id == 0 ? 0 : key(),
                values.amount(),
                values.ratio(),
                values.time(),
                values.bytes(),
                values.document());
    }

    private void move(Connection connection, int from, int to) throws SQLException {
        run(connection, "UPDATE %s SET id = ?, stamp = ? WHERE id = ?", to, ++stamp, from);
    }

    /** Half of the changes go to a few rows, so that order matters. */
    private int key() {
        return random.nextInt(1, random.nextBoolean() ? 20 : KEYS);
    }

    private boolean exists(Connection connection, int id) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet found = statement.executeQuery("SELECT 1 FROM " + table.name() + " WHERE id = " + id)) {
            return found.next();
        }
    }

    private void run(Connection connection, String sql, @Nullable Object... parameters) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql.formatted(table.name()))) {
            for (int index = 0; index < parameters.length; index++) {
                statement.setObject(index + 1, parameters[index]);
            }
            statement.execute();
        }
    }
}
