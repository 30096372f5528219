package io.millrace.bench.soak.source;

import static java.util.Objects.requireNonNull;

import io.millrace.jdbc.local.ScratchDatabase;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A change, as far as every kind of target tells it.
 *
 * @param stamp a number that no other insert or update of the table has; 0 for a delete
 */
public record Event(
        String operation, long id, long stamp, @Nullable String note) {
    /** Drops what not every source tells of a deleted row. */
    public static Event of(String operation, String id, @Nullable String stamp, @Nullable String note) {
        return operation.equals("delete")
                ? new Event(operation, Long.parseLong(id), 0, null)
                : new Event(operation, Long.parseLong(id), Long.parseLong(requireNonNull(stamp)), note);
    }

    /** Takes the rows out of a table in the order of {@code number}. Nothing else may delete from it. */
    public static List<Event> takeAll(ScratchDatabase database, String table, String number, String operation)
            throws SQLException {
        List<Event> events = new ArrayList<>();
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            long last = 0;
            try (ResultSet rows = statement.executeQuery(
                    "SELECT %s, %s, id, stamp, note FROM %s ORDER BY 1".formatted(number, operation, table))) {
                while (rows.next()) {
                    last = rows.getLong(1);
                    events.add(of(rows.getString(2), rows.getString(3), rows.getString(4), rows.getString(5)));
                }
            }
            statement.execute("DELETE FROM %s WHERE %s <= %d".formatted(table, number, last));
        }
        return events;
    }
}
