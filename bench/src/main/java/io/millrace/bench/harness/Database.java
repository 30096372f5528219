package io.millrace.bench.harness;

import io.millrace.jdbc.local.HostedDatabase;
import io.millrace.postgresql.local.LocalPostgres;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** One database of a server. */
public record Database(LocalPostgres server, String name) implements HostedDatabase {

    /** The first column of every row. */
    public List<String> column(String query) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            List<String> values = new ArrayList<>();
            while (result.next()) {
                values.add(result.getString(1));
            }
            return values;
        }
    }

    public String value(String query) throws SQLException {
        return column(query).get(0);
    }

    /** Runs a client program to its end. */
    public void run(String program, String... arguments) {
        server.run(program, name, arguments);
    }

    Database sibling(String other) {
        return new Database(server, other);
    }

    /** Makes this database anew as a copy of another, and leaves nothing of the copying unwritten. */
    void replaceWith(Database template) throws SQLException {
        drop();
        sibling("postgres").execute("CREATE DATABASE " + name + " TEMPLATE " + template.name + " STRATEGY FILE_COPY");
    }

    void drop() throws SQLException {
        sibling("postgres").execute("DROP DATABASE IF EXISTS " + name + " WITH (FORCE)");
    }
}
