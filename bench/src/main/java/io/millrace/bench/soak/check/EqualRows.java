package io.millrace.bench.soak.check;

import io.millrace.jdbc.local.ScratchDatabase;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Two queries, of databases of either kind, must give the same rows. Each has the columns {@code id} and {@code stamp}. */
public record EqualRows(ScratchDatabase source, String wanted, ScratchDatabase target, String found) implements Check {
    private static final int SHOWN_CHARACTERS = 80;

    @Override
    public Optional<String> lacking() throws SQLException {
        List<String> has = summary(target, found);
        List<String> due = summary(source, wanted);
        if (!has.equals(due)) {
            return Optional.of("its rows and highest stamp are " + has + ", not " + due);
        }
        Map<Long, Map<String, String>> rows = rows(target, found);
        for (Map.Entry<Long, Map<String, String>> row : rows(source, wanted).entrySet()) {
            Map<String, String> copy = rows.getOrDefault(row.getKey(), Map.of());
            for (Map.Entry<String, String> value : row.getValue().entrySet()) {
                if (!value.getValue().equals(copy.get(value.getKey()))) {
                    return Optional.of("row %d has %s for %s, not %s"
                            .formatted(
                                    row.getKey(),
                                    cut(copy.getOrDefault(value.getKey(), "nothing")),
                                    value.getKey(),
                                    cut(value.getValue())));
                }
            }
        }
        return Optional.empty();
    }

    private static List<String> summary(ScratchDatabase database, String query) throws SQLException {
        return database.rows("SELECT count(*), max(stamp) FROM (" + query + ") q");
    }

    private static Map<Long, Map<String, String>> rows(ScratchDatabase database, String query) throws SQLException {
        Map<Long, Map<String, String>> rows = new TreeMap<>();
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            ResultSetMetaData columns = result.getMetaData();
            while (result.next()) {
                Map<String, String> row = new LinkedHashMap<>();
                for (int column = 1; column <= columns.getColumnCount(); column++) {
                    row.put(columns.getColumnLabel(column), text(result, column, columns.getColumnType(column)));
                }
                rows.put(result.getLong("id"), row);
            }
        }
        return rows;
    }

    private static String text(ResultSet result, int column, int type) throws SQLException {
        Object value = switch (type) {
            case Types.TIMESTAMP -> result.getObject(column, LocalDateTime.class);
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> result.getBytes(column);
            case Types.DOUBLE -> result.getObject(column, Double.class);
            default -> result.getString(column);
        };
        return value == null
                ? "NULL"
                : "'" + (value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value) + "'";
    }

    private static String cut(String text) {
        return text.length() > SHOWN_CHARACTERS ? text.substring(0, SHOWN_CHARACTERS) + "..." : text;
    }
}
