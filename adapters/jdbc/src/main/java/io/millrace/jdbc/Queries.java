package io.millrace.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Runs small statements. */
public final class Queries {
    /** Makes something of a result's current row. */
    @FunctionalInterface
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private Queries() {}

    public static void execute(Connection session, String sql) throws SQLException {
        try (Statement statement = session.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(sql);
        }
    }

    /** Every row of a query. With no parameters, a question mark in it is left as it is. */
    public static <T> List<T> query(Connection session, String sql, RowReader<T> reader, Object... parameters)
            throws SQLException {
        if (parameters.length == 0) {
            try (Statement statement = session.createStatement()) {
                statement.setEscapeProcessing(false);
                return all(statement.executeQuery(sql), reader);
            }
        }
        try (PreparedStatement statement = session.prepareStatement(sql)) {
            bind(statement, parameters);
            return all(statement.executeQuery(), reader);
        }
    }

    /** Returns whether it has touched a row. */
    public static boolean update(Connection session, String sql, Object... parameters) throws SQLException {
        try (PreparedStatement statement = session.prepareStatement(sql)) {
            bind(statement, parameters);
            return statement.executeUpdate() > 0;
        }
    }

    public static void bind(PreparedStatement statement, Object... parameters) throws SQLException {
        for (int index = 0; index < parameters.length; index++) {
            statement.setObject(index + 1, parameters[index]);
        }
    }

    public static <T> List<T> all(ResultSet result, RowReader<T> reader) throws SQLException {
        List<T> rows = new ArrayList<>();
        while (result.next()) {
            rows.add(reader.read(result));
        }
        return rows;
    }
}
