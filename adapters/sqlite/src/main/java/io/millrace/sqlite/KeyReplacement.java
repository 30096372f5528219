package io.millrace.sqlite;

import io.millrace.jdbc.dialect.Session;
import io.millrace.jdbc.dialect.Statements;
import io.millrace.jdbc.dialect.TargetColumn;
import io.millrace.jdbc.dialect.TargetTable;
import io.millrace.problem.Problem;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** SQLite cannot alter a primary key, so the table is made again from its own statements, with the key's clause changed. */
final class KeyReplacement {
    private static final String ASIDE = "temp.millrace_rekeyed";

    private final Session session;
    private final Statements sql;
    private final SqliteCatalog catalog;

    KeyReplacement(Session session, SqliteCatalog catalog) {
        this.session = session;
        this.sql = session.statements();
        this.catalog = catalog;
    }

    void replace(TargetTable table, List<String> key) throws SQLException {
        List<String> definitions = catalog.definitions(table.name());
        String oldClause = table.primaryKey().isEmpty() ? "" : ",\\s*" + Pattern.quote(clause(table.primaryKey()));
        Matcher create =
                Pattern.compile("(.*)" + oldClause + "\\s*\\)", Pattern.DOTALL).matcher(definitions.get(0));
        // Dropping a table acts on the rows that refer to it.
        if (!create.matches() || !table.referrers().isEmpty()) {
            throw Problem.lasting(
                            "key-changed",
                            "table " + table.name() + " needs another key, but has been rebuilt or is referred to",
                            "Make it again with " + (key.isEmpty() ? "no primary key" : clause(key))
                                    + ", and run 'millrace resume'.")
                    .exception();
        }
        String name = sql.table(table.name());
        String columns = sql.identifiers(table.columns().stream()
                .filter(column -> column.filling() != TargetColumn.Filling.GENERATED)
                .map(TargetColumn::name)
                .toList());
        session.execute("CREATE TABLE " + ASIDE + " AS SELECT " + columns + " FROM " + name);
        session.execute("DROP TABLE " + name);
        session.execute(create.group(1) + (key.isEmpty() ? "" : ", " + clause(key)) + ")");
        session.execute("INSERT INTO " + name + " (" + columns + ") SELECT * FROM " + ASIDE);
        session.execute("DROP TABLE " + ASIDE);
        for (String definition : definitions.subList(1, definitions.size())) {
            session.execute(definition);
        }
    }

    private String clause(List<String> key) {
        return "PRIMARY KEY (" + sql.identifiers(key) + ")";
    }
}
